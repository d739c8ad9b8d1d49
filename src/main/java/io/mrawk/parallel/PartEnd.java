package io.mrawk.parallel;

import io.mrawk.runtime.value.Value;
import java.util.List;
import java.util.Map;

/**
 * What a part leaves besides its output and its updates.
 *
 * @param offset where in the file the next record starts
 * @param lines how many lines it has read, where a record may span several
 * @param temporaries the last value of each that it has written, by slot
 * @param lastRecord as {@code CurrentRecord} saves it
 */
record PartEnd(
    long offset,
    long records,
    long lines,
    Map<Integer, Value> temporaries,
    List<Value> lastRecord) {}
