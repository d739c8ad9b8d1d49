package io.mrawk.profile;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.Sites;
import io.mrawk.text.ExactText;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What one or more runs of a script have done at each of its sites, and how large its arrays were.
 */
public final class Profile {
  final ScriptFacts facts;
  final List<Sites.Site> sites;
  final long[] counts;

  /** How often each site was found running. A last element is for all outside the script's text. */
  final long[] samples;

  /** By slot, the most elements that each global was seen to have. */
  final long[] elements;

  /** An empty profile of a script that was built for one. */
  public Profile(ScriptFacts facts) {
    this.facts = facts;
    sites = Objects.requireNonNull(facts.sites).all;
    counts = new long[sites.size()];
    samples = new long[sites.size() + 1];
    elements = new long[facts.names().globals().size()];
  }

  /** The numbers alone, for {@link #add} in another JVM. */
  public byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(byteCount());
    bytes.asLongBuffer().put(counts).put(samples).put(elements);
    return bytes.array();
  }

  /** The length of {@link #toBytes}. */
  public int byteCount() {
    return Long.BYTES * (counts.length + samples.length + elements.length);
  }

  /** Takes in another run of the same script. */
  public void add(byte[] other) {
    LongBuffer numbers = ByteBuffer.wrap(other).asLongBuffer();
    Arrays.setAll(counts, site -> counts[site] + numbers.get());
    Arrays.setAll(samples, site -> samples[site] + numbers.get());
    Arrays.setAll(elements, slot -> Math.max(elements[slot], numbers.get()));
  }

  /** The script beside its numbers, for people to read. */
  public byte[] report() {
    return ExactText.encode(new ProfileReport(this).text()).toByteArray();
  }
}
