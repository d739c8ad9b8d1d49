package io.mrawk.runtime;

import io.mrawk.text.Language;

/**
 * The choices that hold for a whole run.
 *
 * @param utf8 whether lengths and positions count UTF-8 characters, not bytes
 * @param language whose rules hold
 * @param csv whether input is comma-separated values
 * @param header whether each input's first record names its columns
 * @param csvOutput whether {@code print} quotes fields that need it
 * @param sortedKeys whether loops over arrays go in ascending order of key
 */
public record Dialect(
    boolean utf8,
    Language language,
    boolean csv,
    boolean header,
    boolean csvOutput,
    boolean sortedKeys) {}
