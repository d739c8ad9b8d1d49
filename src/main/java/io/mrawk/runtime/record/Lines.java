package io.mrawk.runtime.record;

/** awk's own format, in which RS, FS and their kin decide and nothing is quoted. */
public enum Lines implements Format {
  PLAIN
}
