package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Uses.Act;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Divides the work on a record in two. What depends on the record alone can run anywhere. What
 * touches an <em>ordered</em> global, or the world outside, becomes a {@link Step}.
 *
 * <p>A global is ordered if it is carried from record to record, unless only {@link Sum}s use it.
 * Whatever a step writes is ordered too, so the division is repeated until that adds nothing.
 */
final class Halves {
  /** Where a statement runs. */
  private enum Side {
    ANYWHERE,
    IN_ORDER,
    /** In the same step as the statement before it. */
    WITH_PREVIOUS
  }

  final ScriptFacts facts;
  final RecordFlow.Setting setting;
  final Findings findings;
  final UseFinder uses;

  /** The arrays in which the script could notice a key that reading has added. */
  final BitSet watched = new BitSet();

  final BitSet ordered = new BitSet();
  final BitSet sums = new BitSet();
  final List<Step> steps = new ArrayList<>();

  /** What the statements outside the steps use. */
  Uses independent = new Uses();

  private final BitSet counts = new BitSet();
  private final BitSet shortLived = new BitSet();

  Halves(RecordFlow.Setting setting, Set<String> watchedNames) {
    this.setting = setting;
    facts = setting.facts();
    List<SyntaxNode> rules = Parts.of(facts, Rule.Kind.MAIN);
    findings = RecordFlow.analyse(setting, rules);
    for (int slot = 0; slot < facts.names().globals().size(); slot++) {
      watched.set(slot, watchedNames.contains(facts.names().globals().get(slot)));
      findings.watchedAndWritten.set(slot, watched.get(slot) && findings.written.get(slot));
    }
    uses = new UseFinder(setting, findings);
    Uses all = uses.of(rules);
    counts.set(SpecialVariable.NR.slot(), SpecialVariable.FNR.slot() + 1);

    sums.or(Slots.without(all.summed, all.named));
    ordered.or(Slots.without(findings.carried(), sums));
    if (setting.way() != Way.THREADS) {
      // Only the reducer learns how many records come before a split.
      ordered.or(counts);
    }
    for (int before = -1; before < ordered.cardinality(); ) {
      before = ordered.cardinality();
      shortLived.or(Slots.without(Slots.common(ordered, findings.written), findings.carried()));
      shortLived.set(SpecialVariable.ORS.slot(), ordered.get(SpecialVariable.ORS.slot()));
      steps.clear();
      independent = new Uses();
      collect(rules, true);
      for (Step step : steps) {
        takeOver(step, all);
      }
    }
    sums.andNot(ordered);
  }

  /**
   * Orders the globals that a step needs for itself, and has it capture the others that it reads.
   */
  private void takeOver(Step step, Uses all) {
    Uses rest = step.rest;
    ordered.or(rest.changed());
    boolean isByKey = setting.way() == Way.BY_KEY;
    for (int slot = rest.named.nextSetBit(0); slot >= 0; slot = rest.named.nextSetBit(slot + 1)) {
      // Reading a table may add a key, or give a variable a type, while other threads look at it.
      boolean changesTable =
          !isByKey
              && rest.indexed.get(slot)
              && (watched.get(slot) || findings.passedAsArrays.get(slot));
      if (findings.arrays.get(slot) || changesTable || findings.noticesTypeOf(slot)) {
        ordered.set(slot);
      }
      step.variables.set(slot, findings.written.get(slot) && !ordered.get(slot));
    }
    if (isByKey && rest.has(Act.PRINTS) && all.has(Act.PRINTS_PART_OF_LINE)) {
      // Every print uses ORS, so this keeps the pieces of a record's lines in one step.
      ordered.set(SpecialVariable.ORS.slot());
    }
  }

  /** Whether an expression has the same value, and no effect, wherever it is worked out. */
  boolean isIndependent(Uses own) {
    return own.isPure()
        && !own.mentions(ordered)
        && !own.mentions(counts)
        && !own.indexed.intersects(findings.watchedAndWritten);
  }

  /** The arrays that are carried from record to record. */
  BitSet keyedArrays() {
    return Slots.common(findings.carried(), findings.arrays);
  }

  private boolean needsOrder(Uses own) {
    return own.mentions(ordered) || own.has(Act.REDIRECTS, Act.HAS_EFFECT);
  }

  /** {@code isLast} says that nothing runs for the record after this sequence. */
  private void collect(List<? extends SyntaxNode> parts, boolean isLast) {
    Side[] sides = sidesOf(parts, isLast);
    for (int from = 0, to = 1; from < sides.length; from = to++) {
      if (sides[from] == Side.ANYWHERE) {
        collectWithin(parts.get(from), isLast && to == sides.length);
        continue;
      }
      for (int end = to; end <= sides.length && sides[end - 1] != Side.ANYWHERE; end++) {
        boolean isCut = end == sides.length || sides[end] != Side.WITH_PREVIOUS;
        boolean isNeeded = to < sides.length && sides[to] == Side.WITH_PREVIOUS;
        to = isCut && (isNeeded || mayBeOneStep(parts.subList(from, end))) ? end : to;
      }
      steps.add(InputFinder.stepOf(parts.subList(from, to), this));
    }
  }

  private boolean mayBeOneStep(List<? extends SyntaxNode> parts) {
    return setting.way() != Way.BY_KEY
        || new KeyFinder(this, InputFinder.stepOf(parts, this)).obstacle == null;
  }

  private void collectWithin(SyntaxNode part, boolean isLast) {
    if (!needsOrder(uses.of(part))) {
      independent.add(uses.of(part));
      return;
    }
    independent.add(controlOf(part));
    for (List<Statement> body : Parts.bodiesOf(part)) {
      collect(body, isLast && Parts.isChoice(part));
    }
  }

  private Side[] sidesOf(List<? extends SyntaxNode> parts, boolean isLast) {
    Side[] sides = new Side[parts.size()];
    for (int i = 0; i < sides.length; i++) {
      sides[i] =
          isWhollyOrdered(parts.get(i), isLast && i == sides.length - 1)
              ? Side.IN_ORDER
              : Side.ANYWHERE;
    }
    // A temporary that stays within one step can go to whichever reducer has that step's key.
    for (int slot = shortLived.nextSetBit(0); slot >= 0; slot = shortLived.nextSetBit(slot + 1)) {
      for (int first = -1, i = 0; i < sides.length; i++) {
        if (uses.of(parts.get(i)).mentions(slot)) {
          first = first < 0 ? i : first;
          join(sides, first, i);
        }
      }
    }
    for (int last = -1, i = 0; i < sides.length; i++) {
      if (sides[i] == Side.ANYWHERE) {
        last = Sum.of(parts.get(i)) == null ? -1 : last;
      } else {
        // One step costs less than two with a sum between them.
        Arrays.fill(
            sides, last < 0 || setting.way() == Way.BY_KEY ? i : last + 1, i, Side.IN_ORDER);
        join(sides, i, uses.of(parts.get(i)).steersLaterCode() ? sides.length - 1 : i);
        last = i;
      }
    }
    return sides;
  }

  private static void join(Side[] sides, int first, int last) {
    if (first < last) {
      sides[first] = sides[first] == Side.ANYWHERE ? Side.IN_ORDER : sides[first];
      Arrays.fill(sides, first + 1, last + 1, Side.WITH_PREVIOUS);
    }
  }

  /** False if a part needs no order, or only some statements in its bodies do. */
  private boolean isWhollyOrdered(SyntaxNode part, boolean isLast) {
    if (!needsOrder(uses.of(part))) {
      return false;
    }
    List<List<Statement>> bodies = Parts.bodiesOf(part);
    boolean isWhole =
        bodies.isEmpty()
            || needsOrder(controlOf(part))
            || (part instanceof Rule rule && rule.rangeEnd() != null);
    boolean endsRecord = isLast && Parts.isChoice(part);
    for (int i = 0; !isWhole && !endsRecord && i < bodies.size(); i++) {
      Side[] sides = sidesOf(bodies.get(i), false);
      for (int at = 0; at < sides.length; at++) {
        isWhole |= sides[at] != Side.ANYWHERE && uses.of(bodies.get(i).get(at)).steersLaterCode();
      }
    }
    return isWhole;
  }

  /** What a statement uses outside its bodies. */
  private Uses controlOf(SyntaxNode part) {
    Uses control = new Uses();
    for (SyntaxNode inner : part.parts()) {
      if (Parts.isControl(inner, part)) {
        control.add(uses.of(inner));
      }
    }
    return control;
  }
}
