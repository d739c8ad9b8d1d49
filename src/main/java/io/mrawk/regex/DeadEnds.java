package io.mrawk.regex;

import io.mrawk.text.MemoryLimit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps many searches of one subject linear. To settle a match of {@code a.*z|b}, the automaton may
 * read to the subject's end and find nothing, and would do so again for every match. This remembers
 * the states and places from which nothing was found, and stops a scan that comes to one again.
 */
final class DeadEnds {
  /** Only the first place in each stretch of this many bytes is remembered. */
  private static final int STRETCH = 64;

  private static final int BYTES_PER_PLACE = 64;

  private record Place(int at, DfaState threads) {}

  private final Set<Place> known = new HashSet<>();
  private final StateTable table;
  private final boolean utf8;
  private final WorkMeter meter;
  private int stoppedAt;

  DeadEnds(StateTable table, boolean utf8, WorkMeter meter) {
    this.table = table;
    this.utf8 = utf8;
    this.meter = meter;
  }

  /** As {@link Dfa#matchEnd}. Every call must have the same bytes and the same end. */
  int matchEnd(int mode, byte[] bytes, int first, int to) {
    List<Place> sinceMatch = new ArrayList<>();
    int state = table.start(mode);
    int end = -1;
    int at = first;
    while (at < to && state >= 0) {
      int code = Codes.at(bytes, at, to, utf8);
      int stretch = at / STRETCH;
      state = table.next(state, code);
      if (StateTable.isMatched(state)) {
        end = at;
        sinceMatch.clear();
      }
      at += Codes.width(code, utf8);
      if (state >= 0
          && at / STRETCH != stretch
          && !isNew(new Place(at, table.threads(state)), sinceMatch)) {
        state = StateTable.DEAD;
      }
    }
    stoppedAt = at;
    if (state >= 0 && StateTable.isMatched(table.atEdge(state))) {
      return to;
    }
    MemoryLimit.claim((long) BYTES_PER_PLACE * sinceMatch.size());
    known.addAll(sinceMatch);
    return end;
  }

  private boolean isNew(Place place, List<Place> passed) {
    meter.spend(STRETCH * WorkMeter.INSTRUCTION_COST);
    return !known.contains(place) && passed.add(place);
  }

  int stoppedAt() {
    return stoppedAt;
  }
}
