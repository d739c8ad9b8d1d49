package io.mrawk.bench.jobs;

import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.Text;

/** Finds a line's leading tab-separated fields without decoding it. Fields count from 1. */
final class TabFields {
  private final int[] ends;
  private byte[] bytes = {};

  TabFields(int wanted) {
    ends = new int[wanted + 1];
    ends[0] = -1;
  }

  void split(Text line) {
    bytes = line.getBytes();
    int length = line.getLength();
    for (int field = 1; field < ends.length; field++) {
      int at = ends[field - 1] + 1;
      if (at > length) {
        throw new IllegalArgumentException("field " + field + " is missing from: " + line);
      }
      while (at < length && bytes[at] != '\t') {
        at++;
      }
      ends[field] = at;
    }
  }

  String get(int field) {
    int start = ends[field - 1] + 1;
    return new String(bytes, start, ends[field] - start, StandardCharsets.UTF_8);
  }

  /** Copies a range of fields with the tabs between them. */
  void copy(int first, int last, Text target) {
    int start = ends[first - 1] + 1;
    target.set(bytes, start, ends[last] - start);
  }
}
