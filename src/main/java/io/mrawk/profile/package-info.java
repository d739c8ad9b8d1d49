/** Profiles of runs, and the coverage that their counts show. */
@NullMarked
package io.mrawk.profile;

import org.jspecify.annotations.NullMarked;
