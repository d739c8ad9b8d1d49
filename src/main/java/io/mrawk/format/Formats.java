package io.mrawk.format;

/** Chooses the format of each input of a run. */
public interface Formats {
  /** The layout for an input that starts now. */
  Layout newLayout();

  /** The format for one input. It may keep state, so no other input may use it. */
  Format formatOf(Layout layout);
}
