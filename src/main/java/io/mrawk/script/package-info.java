/** The JSR 223 engine, which a ScriptEngineManager finds under the names "mrawk" and "awk". */
@NullMarked
package io.mrawk.script;

import org.jspecify.annotations.NullMarked;
