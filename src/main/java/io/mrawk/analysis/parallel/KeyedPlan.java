package io.mrawk.analysis.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Uses.Act;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How a script runs on reducers that each hold one key's state at a time. Each step must reach its
 * arrays by one key, and END must be statements around loops that work key by key.
 */
public final class KeyedPlan {
  private static final String SECOND_JOB =
      "print what each key has, and compare or add up those lines in a second job; or leave out -numReduceTasks";

  /** The statements of END before its first loop over keys, those loops, and the rest. */
  public final List<SyntaxNode> opening = new ArrayList<>();

  public final List<SyntaxNode> loops = new ArrayList<>();
  public final List<SyntaxNode> closing = new ArrayList<>();

  /** The slots of the arrays that are divided among the reducers. */
  public final BitSet arrays;

  /** The keys of the steps and sums, as the script writes them. */
  public final Set<String> keys = new LinkedHashSet<>();

  private final Halves halves;
  private final UseFinder uses;
  private final Findings findings;
  private int fewestSubscripts = Integer.MAX_VALUE;
  private int mostSubscripts;

  /** What the work for one key leaves in variables, which no other key's work may read. */
  private final BitSet leftByKeys = new BitSet();

  /** {@code before} is what BEGIN and any first file use. */
  KeyedPlan(Halves halves, Uses before) {
    this.halves = halves;
    uses = halves.uses;
    findings = halves.findings;
    arrays = halves.keyedArrays();
    for (Step step : halves.steps) {
      check(step);
    }
    refuseAny(
        Parts.of(halves.facts, Rule.Kind.MAIN),
        Slots.common(arrays, Slots.union(before.indexed, before.changed())),
        "is filled before the job's input, and every reducer would have those keys",
        "fill another array there, and look the first value up in it when a key first comes");
    for (SyntaxNode node : Tree.nodes(halves.facts.parsed().script().parts())) {
      Sum sum = Sum.of(node);
      int slot = sum == null ? -1 : halves.facts.names().globalSlot(sum.name());
      if (sum != null && slot >= 0 && halves.sums.get(slot)) {
        noteSubscripts(sum.target());
      }
    }
    divideEnd();
  }

  private void noteSubscripts(Expression place) {
    if (place instanceof Expression.Element element && place.depth() == 1) {
      note(element.subscripts(), element.subscripts().size());
    } else if (place instanceof Expression.Element element) {
      noteSubscripts(element.array());
    }
  }

  private void note(List<Expression> key, int most) {
    String text = String.join(", ", key.stream().map(Expression::text).toList());
    keys.add(key.size() > 1 ? "(" + text + ")" : text);
    fewestSubscripts = Math.min(fewestSubscripts, key.size());
    mostSubscripts = Math.max(mostSubscripts, most);
  }

  /** How many of an element's subscripts choose its reducer; 0 for all that it has. */
  public int subscriptsInKey() {
    return fewestSubscripts < mostSubscripts ? fewestSubscripts : 0;
  }

  private void check(Step step) {
    BitSet shared = Slots.without(Slots.common(exposedBy(step.parts), halves.ordered), arrays);
    shared.clear(SpecialVariable.RT.slot());
    refuseAny(
        step.parts,
        Slots.common(shared, findings.written),
        "passes from one key's records to another's",
        "keep it in an array by key, print it for each key, and combine those lines afterwards; or leave out -numReduceTasks");
    requireNoEffect(step.parts);
    KeyFinder finder = new KeyFinder(halves, step);
    findings.refuse(finder.obstacle);
    if (finder.key != null) {
      step.key = finder.key;
      note(finder.key, finder.mostSubscripts);
    }
    leftByKeys.or(step.rest.written);
    leftByKeys.or(step.variables);
  }

  private BitSet exposedBy(List<? extends SyntaxNode> parts) {
    return RecordFlow.analyse(halves.setting, parts).exposed;
  }

  private void requireNoEffect(List<? extends SyntaxNode> parts) {
    Uses all = uses.of(parts);
    if (all.has(Act.PRINTS_PART_OF_LINE) && !all.has(Act.ENDS_LINE)) {
      findings.refuse(
          parts.get(0),
          "this prints part of a line, and another reducer may print the rest",
          "end the format with \\n, so that each key has lines of its own");
    }
    if (all.has(Act.HAS_EFFECT, Act.ENDS_INPUT)) {
      findings.refuse(
          uses.placeOf(parts, own -> own.has(Act.HAS_EFFECT, Act.ENDS_INPUT)),
          "this depends on the order of all records or keys, and a reducer has only some",
          "leave out -numReduceTasks, so that one reducer does it");
    }
  }

  private void divideEnd() {
    for (SyntaxNode part : Parts.of(halves.facts, Rule.Kind.END)) {
      if (!uses.of(part).mentions(arrays)) {
        (loops.isEmpty() ? opening : closing).add(part);
      } else if (part instanceof Statement.ForIn loop
          && loop.array() instanceof Expression.Variable
          && uses.of(loop.array()).mentions(arrays)) {
        check(loop);
      } else {
        BitSet used = Slots.common(Slots.union(uses.of(part).named, uses.of(part).summed), arrays);
        String reason = "is used outside a loop over its keys, and a reducer holds one key of it";
        refuseAny(List.of(part), used, reason, SECOND_JOB);
      }
    }
    if (loops.isEmpty()) {
      closing.addAll(opening);
      opening.clear();
    }
    checkFlowOfEnd();
  }

  private void check(Statement.ForIn loop) {
    loops.add(loop);

    Uses own = uses.of(loop.body());
    int variable = halves.facts.names().globalSlot(loop.variable().name());
    if (own.changed().get(variable) || (own.has(Act.LEAVES_ROUND) && breaks(loop.body()))) {
      findings.refuse(loop, "this loop does not treat each key by itself", SECOND_JOB);
    }
    requireNoEffect(List.of(loop.body()));
    KeyFinder finder = new KeyFinder(halves, loop);
    findings.refuse(finder.obstacle);
    // The variable already holds as many subscripts as make a key.
    mostSubscripts = finder.mostSubscripts > 1 ? Integer.MAX_VALUE : mostSubscripts;
    leftByKeys.or(uses.of(loop).changed());
    if (!uses.of(closing).changed().isEmpty()) {
      findings.refuse(
          closing.get(0),
          "a reducer runs all of END's loops for one key before the next, so nothing may be set between them",
          "set it before the first loop");
    }
  }

  private boolean breaks(SyntaxNode part) {
    boolean breaks = part instanceof Statement.Jump jump && jump.kind() == Statement.JumpKind.BREAK;
    for (SyntaxNode inner : part.parts()) {
      breaks |= uses.of(inner).has(Act.LEAVES_ROUND) && breaks(inner);
    }
    return breaks;
  }

  /** A reducer runs END's opening first, and then the steps and END's loops for key after key. */
  private void checkFlowOfEnd() {
    leftByKeys.andNot(arrays);
    List<List<? extends SyntaxNode>> pieces = new ArrayList<>(List.of(opening, closing));
    loops.forEach(loop -> pieces.add(List.of(loop)));
    for (List<? extends SyntaxNode> piece : pieces) {
      BitSet passed = Slots.common(exposedBy(piece), leftByKeys);
      if (passed.get(SpecialVariable.OFS.slot()) || passed.get(SpecialVariable.ORS.slot())) {
        String reason = "changes while a reducer works on its keys, and END uses it";
        refuseAny(piece, passed, reason, "set it in BEGIN");
      }
      String reason =
          "brings the values of several keys together, and a reducer holds one key at a time";
      refuseAny(piece, passed, reason, SECOND_JOB);
    }
    Uses ofSteps = new Uses();
    halves.steps.forEach(step -> ofSteps.add(step.rest));
    List<SyntaxNode> early = Tree.join(opening, loops);
    BitSet set = Slots.without(uses.of(early).written, arrays);
    for (int slot = set.nextSetBit(0); slot >= 0; slot = set.nextSetBit(slot + 1)) {
      boolean isSeparator =
          slot == SpecialVariable.OFS.slot() || slot == SpecialVariable.ORS.slot();
      boolean isMatch =
          slot == SpecialVariable.RSTART.slot() || slot == SpecialVariable.RLENGTH.slot();
      boolean isSetting = slot < SpecialVariable.COUNT && !isSeparator && !isMatch;
      boolean isRead = ofSteps.named.get(slot) && (isSeparator || !findings.written.get(slot));
      set.set(slot, isSetting || isRead);
    }
    String reason = "is set in END, but a reducer has keys still to come by then";
    refuseAny(early, set, reason, "set it in BEGIN; to order the output, sort it afterwards");
    refuseAny(
        closing,
        Slots.common(Slots.common(uses.of(loops).indexed, halves.watched), uses.of(closing).named),
        "may get keys from the loop over keys, since reading an element adds it",
        "use it before that loop");
    checkEffectsOfEnd(ofSteps);
  }

  private void checkEffectsOfEnd(Uses ofSteps) {
    for (SyntaxNode part : Parts.of(halves.facts, Rule.Kind.END)) {
      Uses own = uses.of(part);
      if ((opening.contains(part) && own.has(Act.REDIRECTS, Act.HAS_EFFECT, Act.ENDS_INPUT))
          || own.has(Act.CHANGES_RECORD)
          || (own.has(Act.READS_RECORD) && ofSteps.has(Act.READS_RECORD))) {
        findings.refuse(
            part,
            "every reducer would run this, and none has the last record",
            "print to standard output, and keep what is needed of the record in an array by key");
      }
    }
  }

  /** Refuses the first of some globals, if there is one, where the parts first mention it. */
  private void refuseAny(
      List<? extends SyntaxNode> parts, BitSet slots, String reason, String help) {
    int slot = slots.nextSetBit(0);
    if (slot >= 0) {
      String name = "'" + halves.facts.names().globals().get(slot) + "' ";
      findings.refuse(uses.placeOf(parts, own -> own.mentions(slot)), name + reason, help);
    }
  }
}
