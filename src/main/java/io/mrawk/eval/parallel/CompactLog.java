package io.mrawk.eval.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Comparisons;
import io.mrawk.runtime.value.IntegerKey;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A log that stays as small as its results, for sending to another machine. It has the effect of
 * the full log, except that it adds up a sum's terms before they meet the total so far.
 */
final class CompactLog extends UpdateLog {
  /**
   * The best of a run of candidates that are all numbers, or all text. The value so far may be text
   * too, and numbers then compare with it as text, so they are ranked both ways.
   *
   * @param number the best since the best text
   */
  private record Standing(boolean isNumeric, Str text, double number) {}

  private final RunState state;

  /** By entry. */
  private final Map<Integer, Standing> standings = new HashMap<>();

  private long appendedBytes;

  CompactLog(RunState state, ResultTables tables) {
    this.state = state;
    reset(tables, Long.MAX_VALUE);
  }

  @Override
  long bytes() {
    return super.bytes() + appendedBytes + tables.bytes();
  }

  @Override
  void add(ResultTable table, int id, double amount) {
    int last = lastEntry(table, id);
    if (last >= 0 && update(last) == null) {
      amounts[last] += amount;
    } else {
      setLastEntry(table, id, size);
      super.add(table, id, amount);
    }
  }

  @Override
  void add(ResultTable table, int id, Update update) {
    int last = lastEntry(table, id);
    // The last entry may be another result's, of which this one is a companion.
    int own = last >= 0 && tableNumber(last) == table.number ? last : -1;
    Update before = own < 0 ? null : update(own);
    if (update instanceof Update.Contend next) {
      contend(table, id, own, next);
    } else if (update instanceof Update.Store store) {
      put(
          table,
          id,
          before instanceof Update.Store ? own : -1,
          new Update.Store(kept(store.value())));
    } else if (update instanceof Update.Append next) {
      Update.Append joined = before instanceof Update.Append earlier ? joined(earlier, next) : null;
      put(
          table,
          id,
          joined == null ? -1 : own,
          joined != null
              ? joined
              : new Update.Append(
                  next.rest().compact(), next.unset(), kept(next.first()), next.firstAppends()));
    } else if (own < 0) {
      put(table, id, -1, update);
    }
  }

  /** Replaces an entry, or for -1 adds one, and returns its place. */
  private int put(ResultTable table, int id, int entry, Update update) {
    if (entry >= 0) {
      replace(entry, update);
      return entry;
    }
    setLastEntry(table, id, size);
    super.add(table, id, update);
    return size - 1;
  }

  /** Null unless the earlier one is sure to leave the value set. */
  private Update.@Nullable Append joined(Update.Append earlier, Update.Append next) {
    boolean hasFirst = earlier.unset() != Feed.Unset.NEVER;
    boolean firstSets =
        !hasFirst
            || (!state.textOf(earlier.first()).isEmpty()
                && Values.truth(
                    earlier.first().content(), earlier.first().number(), state.language));
    boolean asksForValue = next.unset() == Feed.Unset.EMPTY || next.unset() == Feed.Unset.FALSE;
    if (asksForValue && (!firstSets || earlier.rest().isEmpty())) {
      return null;
    }
    appendedBytes += (hasFirst ? 2L : 1L) * next.rest().length();
    Value first =
        hasFirst
            ? Value.of(Results.join(state, state.textOf(earlier.first()), next.rest()))
            : Value.UNSET;
    return new Update.Append(
        Results.join(state, earlier.rest(), next.rest()),
        earlier.unset(),
        first,
        earlier.firstAppends());
  }

  private void contend(ResultTable table, int id, int own, Update.Contend next) {
    Standing mine = standingOf(next);
    Update.Contend earlier =
        own >= 0 && update(own) instanceof Update.Contend each && isSameContest(each, next)
            ? each
            : null;
    Standing best = earlier == null || next.forced() ? null : standings.get(own);
    if (earlier == null || mine == null || best == null || best.isNumeric != mine.isNumeric) {
      keep(table, id, -1, next, next.forced(), mine);
      return;
    }
    boolean winsAsText = winsAsText(next.contest(), mine, best);
    if (winsAsText || (mine.isNumeric && wins(next.contest(), mine.number, best.number))) {
      boolean replaces = mayReplace(own, earlier, mine);
      keep(
          table,
          id,
          replaces ? own : -1,
          next,
          replaces && earlier.forced(),
          winsAsText ? mine : new Standing(true, best.text, mine.number));
    }
  }

  /**
   * Whether a candidate wins wherever the last one that was kept would, and undoes all that it did.
   */
  private boolean mayReplace(int entry, Update.Contend earlier, Standing mine) {
    Standing theirs = Objects.requireNonNull(standingOf(earlier));
    boolean replaces =
        winsAsText(earlier.contest(), mine, theirs)
            && (!mine.isNumeric || wins(earlier.contest(), mine.number, theirs.number));
    for (Update.Companion each = earlier.companions(); each != null; each = each.next()) {
      // In an array, the first winner also decides the order of the keys.
      replaces &= each.table().isScalar && lastEntry(each.table(), each.id()) == entry;
    }
    return replaces;
  }

  private void keep(
      ResultTable table,
      int id,
      int replaced,
      Update.Contend update,
      boolean forced,
      @Nullable Standing standing) {
    int entry =
        put(
            table,
            id,
            replaced,
            new Update.Contend(
                update.contest(), kept(update.candidate()), forced, kept(update.companions())));
    if (standing != null) {
      standings.put(
          entry, new Standing(standing.isNumeric, standing.text.compact(), standing.number));
    }
    for (Update.Companion each = update.companions(); each != null; each = each.next()) {
      setLastEntry(each.table(), each.id(), entry);
    }
  }

  /** Null for a value that follows rules of its own, such as NaN. */
  private @Nullable Standing standingOf(Update.Contend update) {
    Object value = update.candidate().content();
    double number = Values.number(value, update.candidate().number(), state.language);
    Str text = state.textOf(update.candidate());
    return text.isEmpty() || Double.isNaN(number) || value instanceof IntegerKey
        ? null
        : new Standing(Values.isNumeric(value, state.language), text, number);
  }

  private boolean winsAsText(Feed.Contest contest, Standing candidate, Standing current) {
    return wins(contest, Comparisons.order(state, candidate.text, current.text), 0);
  }

  private static boolean wins(Feed.Contest contest, double candidate, double current) {
    return contest.negated() != Comparisons.holds(contest.relation(), candidate, current);
  }

  @SuppressWarnings("ReferenceEquality") // Each statement has a contest of its own.
  private static boolean isSameContest(Update.Contend one, Update.Contend other) {
    Update.Companion theirs = other.companions();
    boolean same = one.contest() == other.contest();
    for (Update.Companion each = one.companions();
        same && each != null && theirs != null;
        each = each.next()) {
      same = each.table() == theirs.table();
      theirs = theirs.next();
    }
    return same;
  }

  private static Value kept(Value value) {
    return value.content() instanceof Str text ? Value.of(text.compact()) : value;
  }

  private static Update.@Nullable Companion kept(Update.@Nullable Companion companion) {
    return companion == null
        ? null
        : new Update.Companion(
            companion.table(), companion.id(), kept(companion.value()), kept(companion.next()));
  }

  private static int lastEntry(ResultTable table, int id) {
    return id < table.lastEntries.length ? table.lastEntries[id] - 1 : -1;
  }

  private static void setLastEntry(ResultTable table, int id, int entry) {
    if (id >= table.lastEntries.length) {
      table.lastEntries = Arrays.copyOf(table.lastEntries, 2 * id + 2);
    }
    table.lastEntries[id] = entry + 1;
  }
}
