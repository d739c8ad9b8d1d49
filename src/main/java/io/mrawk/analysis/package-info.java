/** What a script's names mean, and the mistakes that stop it before it runs. */
@NullMarked
package io.mrawk.analysis;

import org.jspecify.annotations.NullMarked;
