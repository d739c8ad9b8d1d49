package io.mrawk.eval;

import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How often one thread has reached each site of a profiled script, and which one it is at. */
public final class Tally {
  /** That of a run with no profile, whose program has no node that counts. */
  static final Tally NONE = new Tally(0, Map.of(), new long[0]);

  /** Unused cells at both ends keep two threads' tallies out of one cache line. */
  private static final int PADDING = 16;

  /** The cell that holds the index of the running site's cell, or 0 outside the script's text. */
  public static final int RUNNING = PADDING;

  /** The cell that counts site 0. */
  public static final int FIRST = RUNNING + 1;

  public final long[] cells;

  /** The tally that each of the run's threads is using, for the thread that samples them. */
  public final Map<Thread, Tally> inUse;

  /** By slot, the most elements that a global was seen to have. All of a run's tallies share it. */
  private final long[] elements;

  private final int sites;
  private @Nullable Tally unreported;

  public Tally(int sites, Map<Thread, Tally> inUse, long[] elements) {
    this.elements = elements;
    this.sites = sites;
    this.inUse = inUse;
    cells = new long[FIRST + sites + PADDING];
  }

  /** A tally for parts of the input, whose counts are added to this one if their work is used. */
  public Tally forParts() {
    return sites == 0 ? this : new Tally(sites, inUse, elements);
  }

  /** A tally for work that one thread would not do. */
  public Tally unreported() {
    unreported = unreported == null ? forParts() : unreported;
    return unreported;
  }

  /** Starts from zero, on the calling thread. */
  public void start() {
    if (sites > 0) {
      Arrays.fill(cells, 0);
      inUse.put(Thread.currentThread(), this);
    }
  }

  /** A copy of the counts, by site. */
  public long[] counts() {
    return Arrays.copyOfRange(cells, FIRST, FIRST + sites);
  }

  public void add(long[] counts) {
    for (int site = 0; site < counts.length; site++) {
      cells[FIRST + site] += counts[site];
    }
  }

  /** Notes the size of the global array in a slot. Any thread may call this. */
  public void noteSize(int slot, long size) {
    if (size > elements[slot]) {
      synchronized (elements) {
        elements[slot] = Math.max(elements[slot], size);
      }
    }
  }
}
