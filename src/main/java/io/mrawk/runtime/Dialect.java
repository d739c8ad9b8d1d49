package io.mrawk.runtime;

import io.mrawk.runtime.record.Format;
import io.mrawk.text.Language;

/**
 * The choices that hold for a whole run.
 *
 * @param utf8 whether lengths and positions count UTF-8 characters, not bytes
 * @param language whose rules hold
 * @param skippedLines how many lines at the start of each input are passed over
 * @param header whether each input's first record names its columns
 * @param printsHeader whether those names start the output
 * @param output how {@code print} quotes; OFS stands between fields in any case
 * @param sortedKeys whether loops over arrays go in ascending order of key
 */
public record Dialect(
    boolean utf8,
    Language language,
    Format input,
    int skippedLines,
    boolean header,
    boolean printsHeader,
    Format output,
    boolean sortedKeys) {}
