package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Updates that stay about as small as their results, for sending to another machine. They have the
 * effect of the full logs, except that a sum's terms are added up before they meet the total so
 * far.
 */
final class CompactUpdates {
  private static final int BYTES_PER_ENTRY = 250;

  /**
   * An update, or without one an amount to add, and the keys of its place. A scalar's key is its
   * slot.
   */
  static final class Entry {
    final int slot;
    final List<Str> keys;
    double amount;
    @Nullable Update update;

    /** For candidates, the best of their run so far. */
    Standings.@Nullable Standing best;

    Entry(int slot, List<Str> keys) {
      this.slot = slot;
      this.keys = keys;
    }
  }

  final List<Entry> entries = new ArrayList<>();

  private final RunState state;
  private final SplitPlan plan;
  private final Standings standings;

  /** By slot and then by keys, the last entry that may change each value. */
  private final AwkArray lastEntries = new AwkArray();

  private long textBytes;

  /**
   * The log that is being taken in, and the entries from which and to which the current keys run.
   */
  private UpdateLog log = new UpdateLog();

  private int firstKey;
  private int lastKey;

  CompactUpdates(RunState state, SplitPlan plan) {
    this.state = state;
    this.plan = plan;
    standings = new Standings(state);
  }

  /** About how much memory they take. */
  long bytes() {
    return (long) BYTES_PER_ENTRY * entries.size() + textBytes;
  }

  void addAll(UpdateLog updates) {
    log = updates;
    for (firstKey = 0; firstKey < log.size(); firstKey = lastKey + 1) {
      lastKey = firstKey;
      while (log.update(lastKey) == Update.Visit.ENTER) {
        lastKey++;
      }
      int slot = log.keys.slot(lastKey);
      Entry last = lastEntry(slot);
      // The last entry may be another result's, of which this one is a companion.
      add(slot, last != null && last.slot == slot ? last : null, log.update(lastKey));
    }
  }

  private void add(int slot, @Nullable Entry own, @Nullable Update update) {
    Update before = own == null ? null : own.update;
    if (update == null) {
      if (own != null && before == null) {
        own.amount += log.keys.amount(lastKey);
      } else {
        newEntry(slot).amount = log.keys.amount(lastKey);
      }
    } else if (update instanceof Update.Contend next) {
      contend(slot, own, next);
    } else if (update instanceof Update.Store store) {
      put(
          own != null && before instanceof Update.Store ? own : newEntry(slot),
          new Update.Store(kept(store.value())));
    } else if (update instanceof Update.Append next) {
      append(slot, own, next);
    } else if (own == null) {
      put(newEntry(slot), update);
    }
  }

  private void put(Entry entry, Update update) {
    textBytes += update.textLength() - (entry.update == null ? 0 : entry.update.textLength());
    entry.update = update;
  }

  private void append(int slot, @Nullable Entry own, Update.Append next) {
    if (own == null
        || !(own.update instanceof Update.Append earlier)
        || !settles(earlier, next.unset())) {
      put(
          newEntry(slot),
          new Update.Append(
              next.rest().compact(), next.unset(), kept(next.first()), next.firstAppends()));
      return;
    }
    Value first =
        earlier.unset() == Feed.Unset.NEVER
            ? Value.UNSET
            : Value.of(Results.join(state, state.textOf(earlier.first()), next.rest()));
    put(
        own,
        new Update.Append(
            Results.join(state, earlier.rest(), next.rest()),
            earlier.unset(),
            first,
            earlier.firstAppends()));
  }

  /** Whether the value is sure to count as set, by a later test, once this has been appended. */
  private boolean settles(Update.Append update, Feed.Unset test) {
    Value first = update.first();
    boolean firstSets =
        update.unset() == Feed.Unset.NEVER
            || Values.truth(first.content(), first.number(), state.language);
    return test == Feed.Unset.NEVER
        || test == Feed.Unset.ABSENT
        || (firstSets && !update.rest().isEmpty());
  }

  private void contend(int slot, @Nullable Entry own, Update.Contend next) {
    Standings.Standing mine = standings.of(next.candidate());
    if (own == null
        || !(own.update instanceof Update.Contend earlier)
        || next.forced()
        || !isSameStatement(earlier, next)
        || mine == null
        || own.best == null
        || own.best.isNumeric() != mine.isNumeric()) {
      keep(newEntry(slot), next, next.forced(), mine);
      return;
    }
    Standings.Standing best = standings.after(next.contest(), own.best, mine);
    if (best != null) {
      boolean replaces =
          standings.beatsBothWays(next.contest(), mine, earlier.candidate())
              && undoesCompanions(own, earlier);
      keep(replaces ? own : newEntry(slot), next, replaces && earlier.forced(), best);
    }
  }

  /** In an array the first winner also decides the order of the keys, so there none is dropped. */
  private boolean undoesCompanions(Entry entry, Update.Contend update) {
    boolean undoes = true;
    for (Update.Companion each = update.companions(); each != null; each = each.next()) {
      undoes &= !each.hasFailed() && isScalar(each.slot()) && lastEntry(each.slot()) == entry;
    }
    return undoes;
  }

  private void keep(
      Entry entry, Update.Contend update, boolean forced, Standings.@Nullable Standing best) {
    put(
        entry,
        new Update.Contend(
            update.contest(), kept(update.candidate()), forced, kept(update.companions())));
    entry.best = best == null ? null : best.compact();
    for (Update.Companion each = update.companions(); each != null; each = each.next()) {
      setLastEntry(each.slot(), entry);
    }
  }

  /** A function may run one statement on other arrays. */
  @SuppressWarnings("ReferenceEquality") // Each statement has a contest of its own.
  private static boolean isSameStatement(Update.Contend one, Update.Contend other) {
    Update.Companion theirs = other.companions();
    boolean same = one.contest() == other.contest();
    for (Update.Companion each = one.companions();
        same && each != null && theirs != null;
        each = each.next()) {
      same = each.slot() == theirs.slot();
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
            companion.slot(),
            kept(companion.value()),
            companion.hasFailed(),
            kept(companion.next()));
  }

  private Entry newEntry(int slot) {
    List<Str> keys = new ArrayList<>(lastKey - firstKey + 1);
    for (int key = firstKey; key <= lastKey; key++) {
      keys.add(log.keys.key(key));
      textBytes += keys.get(keys.size() - 1).length();
    }
    Entry entry = new Entry(slot, keys);
    entries.add(entry);
    setLastEntry(slot, entry);
    return entry;
  }

  private @Nullable Entry lastEntry(int slot) {
    AwkArray array = innermost(slot);
    return array.valueAt(cell(slot, array)) instanceof Entry entry ? entry : null;
  }

  private void setLastEntry(int slot, Entry entry) {
    AwkArray array = innermost(slot);
    array.setObject(cell(slot, array), entry);
  }

  private int cell(int slot, AwkArray array) {
    return array == lastEntries
        ? array.cell(slot, true)
        : log.keys.cell(lastKey, array, state.language);
  }

  private AwkArray innermost(int slot) {
    if (isScalar(slot)) {
      return lastEntries;
    }
    AwkArray array = Results.subarray(lastEntries, lastEntries.cell(slot, true));
    for (int key = firstKey; key < lastKey; key++) {
      array = Results.subarray(array, log.keys.cell(key, array, state.language));
    }
    return array;
  }

  private boolean isScalar(int slot) {
    return !plan.isArray(slot);
  }
}
