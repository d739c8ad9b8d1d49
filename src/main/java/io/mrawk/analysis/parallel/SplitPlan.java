package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Uses.Act;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.text.Language;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a script's main rules run on parts of the input, in one {@link Way}. Each global that they
 * use is one of these:
 *
 * <ul>
 *   <li>a <em>table</em> or setting, which they only read;
 *   <li>a <em>temporary</em>, which each record writes before it reads it;
 *   <li>a <em>sum</em>, which they only add to;
 *   <li><em>ordered</em>: only {@link Step}s use it.
 * </ul>
 *
 * <p>A plan may pass over what only the first file or the first records do. Those then run before
 * the input is split.
 */
public final class SplitPlan {
  public final Way way;

  /** Null unless the way is by key. */
  public final @Nullable KeyedPlan keyed;

  private final Halves halves;
  private final Findings findings;
  private final Set<String> watched;

  /**
   * This recurses over the tree, so it needs a {@link DeepStack}.
   *
   * @param hasFirstFile whether each task of a job reads a file of its own before its split
   */
  public SplitPlan(ScriptFacts facts, Language language, Way way, boolean hasFirstFile) {
    this.way = way;
    watched = new KeyWatchers(facts).watched;
    RecordFlow.Setting plain =
        new RecordFlow.Setting(facts, language, new ArrayParameters(facts), way, null, false);
    Halves best = new Halves(plain, watched);
    int attempts = way == Way.THREADS ? 4 : hasFirstFile ? 2 : 1;
    for (int i = 1; i < attempts && cost(best) > 0 && !best.findings.positionTests.isEmpty(); i++) {
      Halves other = new Halves(plain.assuming(i % 2 == 1 ? Boolean.TRUE : null, i >= 2), watched);
      best = cost(other) < cost(best) ? other : best;
    }
    halves = best;
    findings = best.findings;
    refuseWhatEndsInput();
    if (facts.sees(SpecialVariable.SYMTAB)) {
      String reason = "the script uses SYMTAB, which can reach any variable";
      findings.refuse(facts.parsed().script().parts().get(0), reason, "use an array of your own");
    }
    Uses before = way == Way.THREADS ? null : checkTasks(plain, hasFirstFile);
    keyed = way == Way.BY_KEY && before != null ? new KeyedPlan(halves, before) : null;
  }

  private static int cost(Halves halves) {
    return halves.findings.obstacle != null
        ? Integer.MAX_VALUE
        : halves.steps.isEmpty() ? 0 : halves.ordered.cardinality() + halves.steps.size();
  }

  /**
   * A part that meets {@code exit} leaves the rest to one thread, but a step runs too late for
   * that.
   */
  private void refuseWhatEndsInput() {
    for (Step step : halves.steps) {
      if (halves.uses.of(step.parts).has(Act.ENDS_INPUT)) {
        findings.refuse(
            halves.uses.placeOf(step.parts, uses -> uses.has(Act.ENDS_INPUT)),
            "earlier records decide whether the input ends here",
            "set a flag, and start the main rules with flag { next }");
      }
    }
  }

  /** Returns what each task uses before its split. */
  private Uses checkTasks(RecordFlow.Setting plain, boolean hasFirstFile) {
    ScriptFacts facts = plain.facts();
    List<SyntaxNode> parts = Parts.of(facts, Rule.Kind.BEGIN);
    parts.removeIf(SplitPlan::onlyEmpties);
    Findings inFirstFile =
        RecordFlow.analyse(plain.assuming(false, false), Parts.of(facts, Rule.Kind.MAIN));
    if (hasFirstFile) {
      parts.addAll(Parts.of(facts, Rule.Kind.MAIN));
    }
    new TaskObstacles(facts, findings, hasFirstFile ? inFirstFile.unreached : null).find();
    return new UseFinder(plain, inFirstFile).of(parts);
  }

  /** Scripts declare an array in BEGIN by deleting it, or by splitting nothing into it. */
  private static boolean onlyEmpties(SyntaxNode part) {
    return part instanceof Statement.Delete
        || part.text().matches("split\\( *\"\" *, *\\w+ *\\);?");
  }

  /** Null if the script runs in this way. Most other methods mean nothing unless it does. */
  public @Nullable Obstacle obstacle() {
    return findings.obstacle;
  }

  /** The first call of a function that the script lacks, which only an embedder can supply. */
  public @Nullable Obstacle undefinedCall() {
    Expression.Call call = halves.facts.firstUndefinedCall();
    return call == null ? null : Obstacle.undefined(call);
  }

  public List<Step> steps() {
    return halves.steps;
  }

  public boolean isSum(int slot) {
    return halves.sums.get(slot);
  }

  public boolean isOrdered(int slot) {
    return halves.ordered.get(slot);
  }

  public boolean isTemporary(int slot) {
    return findings.written.get(slot) && !isSum(slot) && !isOrdered(slot);
  }

  /** Whether the main rules write the global as an array. */
  public boolean isArray(int slot) {
    return findings.arrays.get(slot);
  }

  /** How many subscripts deep a sum's values lie. */
  public int depth(int slot) {
    return isSum(slot) ? findings.depths.getOrDefault(slot, 0) : 0;
  }

  /** Whether the main rules go through the keys of the global, or of an array within it. */
  public boolean isLoopedOver(int slot) {
    return findings.loopedOver.get(slot);
  }

  /** Whether a record can tell that an earlier one, by reading the global, has given it a type. */
  public boolean noticesTypeOf(int slot) {
    return findings.noticesTypeOf(slot);
  }

  /** The answer that the plan takes a condition to give, if any. */
  public @Nullable Boolean assumed(Expression condition) {
    return findings.assumed.get(condition);
  }

  /** Whether an element may be one of a table, to which no key must be added. */
  public boolean isLookup(Expression.Element element) {
    BitSet arrays = findings.lookups.getOrDefault(element, new BitSet());
    return !Slots.without(arrays, Slots.union(findings.written, halves.ordered)).isEmpty();
  }

  /** Whether the script can never tell that a lookup has left a missing key out of this array. */
  public boolean ignoresKeysOf(String global) {
    return !watched.contains(global);
  }

  /** Whether a part needs the true NR, and not only to know that the first records are past. */
  public boolean countsRecords() {
    return halves.independent.named.get(SpecialVariable.NR.slot())
        || halves.independent.named.get(SpecialVariable.FNR.slot());
  }

  /**
   * Whether what the parts print must take its turn with the steps. A failing step ends a thread's
   * output.
   */
  public boolean ordersOutput() {
    boolean orders = false;
    for (Step step : halves.steps) {
      orders |=
          way == Way.THREADS
              || (way == Way.ONE_REDUCER && step.rest.has(Act.PRINTS, Act.HAS_EFFECT));
    }
    return orders;
  }

  /** Whether one step is all the work on every record, and has to split that record itself. */
  public boolean isAllInOrder() {
    List<SyntaxNode> rules = Parts.of(halves.facts, Rule.Kind.MAIN);
    rules.removeIf(findings.unreached::contains);
    return halves.steps.size() == 1
        && halves.steps.get(0).rest.has(Act.READS_FIELDS)
        && halves.steps.get(0).parts.containsAll(rules);
  }

  /**
   * Whether threads are sure to help. Passing a record's values to a step costs about as much as
   * reading a line, so on long input they do if each step is brief and the rest is more work than
   * that.
   */
  public boolean plainlyGains(boolean readsTable, boolean isInputLong) {
    boolean isHeavy = readsTable || halves.independent.has(Act.LOOPS, Act.CALLS, Act.WORKS_ON_TEXT);
    boolean areBrief = true;
    for (Step step : halves.steps) {
      areBrief &= !step.rest.has(Act.LOOPS, Act.CALLS, Act.READS_FIELDS);
      isHeavy |= step.ofInputs.has(Act.CALLS, Act.WORKS_ON_TEXT);
    }
    return halves.steps.isEmpty() || (isInputLong && isHeavy && areBrief);
  }

  /** Whether the main rules test for the first records or the first file. */
  public boolean testsPosition() {
    return !findings.positionTests.isEmpty();
  }

  /** Whether such a test uses NR, and so depends on whether earlier files have any records. */
  public boolean testsNr() {
    return findings.testsNr;
  }

  /** How many records of a file must have run before the rest is split. */
  public int headRecords() {
    return findings.headRecords;
  }

  /** Whether the plan holds only after the first file. */
  public boolean skipsFirstFile() {
    return halves.setting.isPastFirstFile() != null;
  }
}
