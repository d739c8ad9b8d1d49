package io.mrawk.analysis.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Uses.Act;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * How a script runs on reducers that each hold one key's state at a time. Each step must reach its
 * arrays by one key, and END must be statements around loops that work key by key.
 */
public final class KeyedPlan {
  private static final String SECOND_JOB =
      "print what each key has, and compare or add up those lines in a second job; or leave out -numReduceTasks";

  /** The statements of END before its first loop over keys, those loops, and the rest. */
  public final List<Object> opening = new ArrayList<>();

  public final List<Object> loops = new ArrayList<>();
  public final List<Object> closing = new ArrayList<>();

  /** The slots of the arrays that are divided among the reducers. */
  public final BitSet arrays;

  /** The keys of the steps and sums, as the script writes them. */
  public final Set<String> keys = new LinkedHashSet<>();

  private final Halves halves;
  private final UseFinder uses;
  private int fewestSubscripts = Integer.MAX_VALUE;
  private int mostSubscripts;

  /** What the work for one key leaves in variables, which no other key's work may read. */
  private final BitSet leftByKeys = new BitSet();

  /** {@code before} is what BEGIN and any first file use. */
  KeyedPlan(Halves halves, Uses before) {
    this.halves = halves;
    uses = halves.uses;
    arrays = halves.keyedArrays();
    for (Step step : halves.steps) {
      check(step);
    }
    for (int slot = arrays.nextSetBit(0); slot >= 0; slot = arrays.nextSetBit(slot + 1)) {
      if (before.indexed.get(slot) || before.written.get(slot) || before.summed.get(slot)) {
        refuse(
            Parts.of(halves.facts, Rule.Kind.MAIN),
            slot,
            "is filled before the job's input, and every reducer would have those keys",
            "fill another array there, and look the first value up in it when a key first comes");
      }
    }
    new TreeWalker() {
      @Override
      public void walk(Statement statement) {
        Sum sum = Sum.of(statement);
        if (sum != null
            && halves.facts.names().globalSlot(sum.name()) >= 0
            && halves.sums.get(halves.facts.names().globalSlot(sum.name()))) {
          noteSubscripts(sum.target());
        }
        super.walk(statement);
      }
    }.walk(halves.facts.parsed().script());
    divideEnd();
  }

  private void noteSubscripts(Expression place) {
    if (place instanceof Expression.Element element && Expressions.depth(place) == 1) {
      note(element.subscripts(), element.subscripts().size());
    } else if (place instanceof Expression.Element element) {
      noteSubscripts(element.array());
    }
  }

  private void note(List<Expression> key, int most) {
    String text =
        key.stream().map(subscript -> subscript.span().text()).collect(Collectors.joining(", "));
    keys.add(key.size() > 1 ? "(" + text + ")" : text);
    fewestSubscripts = Math.min(fewestSubscripts, key.size());
    mostSubscripts = Math.max(mostSubscripts, most);
  }

  /** How many of an element's subscripts choose its reducer; 0 for all that it has. */
  public int subscriptsInKey() {
    return fewestSubscripts < mostSubscripts ? fewestSubscripts : 0;
  }

  private void check(Step step) {
    Findings alone = RecordFlow.analyse(halves.setting, step.parts);
    BitSet shared = (BitSet) alone.exposed.clone();
    shared.and(halves.ordered);
    shared.and(halves.findings.written);
    shared.andNot(arrays);
    shared.clear(SpecialVariable.RT.slot());
    if (!shared.isEmpty()) {
      refuse(
          step.parts,
          shared.nextSetBit(0),
          "passes from one key's records to another's",
          "keep it in an array by key, print it for each key, and combine those lines afterwards; or leave out -numReduceTasks");
    }
    requireNoEffect(step.parts);
    KeyFinder finder = new KeyFinder(halves, step);
    halves.findings.refuse(finder.obstacle);
    if (finder.key != null) {
      step.key = finder.key;
      note(finder.key, finder.mostSubscripts);
    }
    leftByKeys.or(step.rest.written);
    leftByKeys.or(step.variables);
  }

  private void requireNoEffect(List<?> parts) {
    Uses all = uses.of(parts, Set.of());
    if (all.has(Act.PRINTS_PART_OF_LINE) && !all.has(Act.ENDS_LINE)) {
      halves.findings.refuse(
          new Obstacle(
              Parts.spanOf(parts.get(0)),
              "this prints part of a line, and another reducer may print the rest",
              "end the format with \\n, so that each key has lines of its own"));
    }
    for (Object part : parts) {
      if (uses.of(part).has(Act.HAS_EFFECT, Act.ENDS_INPUT)) {
        halves.findings.refuse(
            new Obstacle(
                uses.placeOf(part, own -> own.has(Act.HAS_EFFECT, Act.ENDS_INPUT)),
                "this depends on the order of all records or keys, and a reducer has only some",
                "leave out -numReduceTasks, so that one reducer does it"));
      }
    }
  }

  private void divideEnd() {
    for (Object part : Parts.of(halves.facts, Rule.Kind.END)) {
      if (!uses.of(part).mentions(arrays)) {
        (loops.isEmpty() ? opening : closing).add(part);
      } else if (part instanceof Statement.ForIn loop
          && loop.array() instanceof Expression.Variable
          && uses.of(loop.array()).mentions(arrays)) {
        check(loop);
      } else {
        BitSet used = (BitSet) uses.of(part).named.clone();
        used.or(uses.of(part).summed);
        used.and(arrays);
        refuse(
            List.of(part),
            used.nextSetBit(0),
            "is used outside a loop over its keys, and a reducer holds one key of it",
            SECOND_JOB);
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
    List<Statement> body = List.of(loop.body());
    Uses own = uses.of(loop.body());
    int variable = halves.facts.names().globalSlot(loop.variable().name());
    if (own.written.get(variable)
        || own.summed.get(variable)
        || (own.has(Act.LEAVES_ROUND) && breaks(loop.body()))) {
      halves.findings.refuse(
          new Obstacle(loop.span(), "this loop does not treat each key by itself", SECOND_JOB));
    }
    requireNoEffect(body);
    KeyFinder finder = new KeyFinder(halves, loop);
    halves.findings.refuse(finder.obstacle);
    // The variable already holds as many subscripts as make a key.
    mostSubscripts = finder.mostSubscripts > 1 ? Integer.MAX_VALUE : mostSubscripts;
    leftByKeys.or(uses.of(loop).written);
    leftByKeys.or(own.summed);
    if (!closing.isEmpty()
        && !(uses.of(closing, Set.of()).written.isEmpty()
            && uses.of(closing, Set.of()).summed.isEmpty())) {
      halves.findings.refuse(
          new Obstacle(
              Parts.spanOf(closing.get(0)),
              "a reducer runs all of END's loops for one key before the next, so nothing may be set between them",
              "set it before the first loop"));
    }
  }

  private boolean breaks(Object part) {
    boolean breaks = part instanceof Statement.Jump jump && jump.kind() == Statement.JumpKind.BREAK;
    for (Object inner : Parts.within(part)) {
      breaks |= uses.of(inner).has(Act.LEAVES_ROUND) && breaks(inner);
    }
    return breaks;
  }

  /** A reducer runs END's opening first, and then the steps and END's loops for key after key. */
  private void checkFlowOfEnd() {
    leftByKeys.andNot(arrays);
    List<List<?>> pieces = new ArrayList<>(List.of(opening, closing));
    loops.forEach(loop -> pieces.add(List.of(loop)));
    for (List<?> piece : pieces) {
      BitSet passed = RecordFlow.analyse(halves.setting, piece).exposed;
      passed.and(leftByKeys);

      if (passed.get(SpecialVariable.OFS.slot()) || passed.get(SpecialVariable.ORS.slot())) {
        refuse(
            piece,
            passed.nextSetBit(0),
            "changes while a reducer works on its keys, and END uses it",
            "set it in BEGIN");
      } else if (!passed.isEmpty()) {
        refuse(
            piece,
            passed.nextSetBit(0),
            "brings the values of several keys together, and a reducer holds one key at a time",
            SECOND_JOB);
      }
    }
    Uses ofSteps = new Uses();
    halves.steps.forEach(step -> ofSteps.add(step.rest));
    List<Object> early = new ArrayList<>(opening);
    early.addAll(loops);
    BitSet set = uses.of(early, Set.of()).written;
    set.andNot(arrays);
    for (int slot = set.nextSetBit(0); slot >= 0; slot = set.nextSetBit(slot + 1)) {
      boolean isSeparator =
          slot == SpecialVariable.OFS.slot() || slot == SpecialVariable.ORS.slot();
      boolean isSetting =
          slot < SpecialVariable.COUNT
              && !isSeparator
              && slot != SpecialVariable.RSTART.slot()
              && slot != SpecialVariable.RLENGTH.slot();
      if (isSetting
          || (ofSteps.named.get(slot) && (isSeparator || !halves.findings.written.get(slot)))) {
        refuse(
            early,
            slot,
            "is set in END, but a reducer has keys still to come by then",
            "set it in BEGIN; to order the output, sort it afterwards");
      }
    }
    BitSet grown = uses.of(loops, Set.of()).indexed;
    grown.and(halves.watched);
    grown.and(uses.of(closing, Set.of()).named);
    if (!grown.isEmpty()) {
      refuse(
          closing,
          grown.nextSetBit(0),
          "may get keys from the loop over keys, since reading an element adds it",
          "use it before that loop");
    }
    checkEffectsOfEnd(ofSteps);
  }

  private void checkEffectsOfEnd(Uses ofSteps) {
    for (Object part : Parts.of(halves.facts, Rule.Kind.END)) {
      Uses own = uses.of(part);
      if ((opening.contains(part) && own.has(Act.REDIRECTS, Act.HAS_EFFECT, Act.ENDS_INPUT))
          || own.has(Act.CHANGES_RECORD)
          || (own.has(Act.READS_RECORD) && ofSteps.has(Act.READS_RECORD))) {
        halves.findings.refuse(
            new Obstacle(
                Parts.spanOf(part),
                "every reducer would run this, and none has the last record",
                "print to standard output, and keep what is needed of the record in an array by key"));
      }
    }
  }

  private void refuse(List<?> parts, int slot, String reason, String help) {
    Predicate<Uses> mentions = own -> own.named.get(slot) || own.summed.get(slot);
    Object part =
        parts.stream()
            .filter(each -> mentions.test(uses.of(each)))
            .map(Object.class::cast)
            .findFirst()
            .orElse(parts.get(0));
    halves.findings.refuse(
        new Obstacle(
            uses.placeOf(part, mentions),
            "'" + halves.facts.names().globals().get(slot) + "' " + reason,
            help));
  }
}
