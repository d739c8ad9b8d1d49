package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import io.mrawk.syntax.TreeWalker;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks what one record may run, in the order in which it runs, and through calls. */
final class RecordFlow extends TreeWalker {
  /**
   * What stays the same from one body of code and one pass to the next.
   *
   * @param isPastFirstFile the answer that tests for the first file are taken to have, if any
   */
  record Setting(
      ScriptFacts facts,
      Language language,
      ArrayParameters parameters,
      Way way,
      @Nullable Boolean isPastFirstFile,
      boolean skipsFirstRecords) {
    Setting assuming(@Nullable Boolean pastFirstFile, boolean pastFirstRecords) {
      return new Setting(facts, language, parameters, way, pastFirstFile, pastFirstRecords);
    }
  }

  /** What has been written when a condition holds, and when it does not. */
  private record Outcomes(@Nullable BitSet ifTrue, @Nullable BitSet ifFalse) {}

  private final Setting setting;
  private final ScriptFacts facts;
  private final Findings findings;
  private final VariableFlow variables;

  private @Nullable BitSet atReturn;

  private RecordFlow(
      Setting setting, Findings findings, Map<String, VariableFlow.@Nullable Root> locals) {
    this.setting = setting;
    this.findings = findings;
    facts = setting.facts();
    variables = new VariableFlow(facts.names(), findings, locals);
  }

  /** Goes over the rules and statements that one record runs. */
  static Findings analyse(Setting setting, List<? extends SyntaxNode> parts) {
    Findings findings = null;
    do {
      findings = new Findings(findings);
      RecordFlow flow = new RecordFlow(setting, findings, Map.of());
      flow.variables.set(SpecialVariable.RT);
      flow.walkAll(parts);
      findings.exposed.or(flow.variables.exposed);
    } while (!findings.isSettled());
    return findings;
  }

  private boolean isUnreached(SyntaxNode part) {
    if (variables.assigned == null) {
      findings.unreached.add(part);
    }
    return variables.assigned == null;
  }

  @Override
  public void walk(Rule rule) {
    if (isUnreached(rule)) {
      return;
    }
    Statement action = rule.body();
    if (rule.rangeEnd() != null) {
      // An open range does not test its start, and a closed one may not test its end.
      BitSet before = variables.assigned;
      from(before, rule.pattern());
      from(before, rule.rangeEnd());
      from(before, action);
      variables.assigned = before;
      return;
    }
    Outcomes pattern =
        rule.pattern() == null ? new Outcomes(variables.assigned, null) : test(rule.pattern());
    variables.assigned = VariableFlow.both(from(pattern.ifTrue(), action), pattern.ifFalse());
  }

  /** Walks a node from a point, and gives what has been written after it. */
  private @Nullable BitSet from(@Nullable BitSet start, @Nullable SyntaxNode node) {
    variables.assigned = start;
    walkAll(node == null ? List.of() : List.of(node));
    return variables.assigned;
  }

  @Override
  public void walk(Statement statement) {
    if (isUnreached(statement)) {
      return;
    }
    if (statement instanceof Statement.If choice) {
      branches(choice);
    } else if (statement instanceof Statement.Print print) {
      print(print);
    } else if (statement instanceof Statement.Delete delete) {
      walkUnordered(delete.target().allSubscripts());
      variables.write(delete.target(), true);
    } else if (statement instanceof Statement.Block || statement instanceof Statement.Evaluate) {
      super.walk(statement);
      // Elsewhere an element is read for its value. Alone, it is there to make its key.
      if (statement instanceof Statement.Evaluate alone
          && alone.expression().bare() instanceof Expression.Element element) {
        variables.write(element, false);
      }
    } else if (!loop(statement)) {
      super.walk(statement);
      // What is left is a jump, an exit or a return.
      if (statement instanceof Statement.Return) {
        atReturn = VariableFlow.both(atReturn, variables.assigned);
      }
      variables.assigned = null;
    }
  }

  private void branches(Statement.If choice) {
    BitSet after = null;
    for (Statement.Branch branch : choice.branches()) {
      Outcomes condition = test(branch.condition());
      after = VariableFlow.both(after, from(condition.ifTrue(), branch.body()));
      variables.assigned = condition.ifFalse();
    }
    variables.assigned = VariableFlow.both(after, from(variables.assigned, choice.otherwise()));
  }

  private void print(Statement.Print print) {

    if (!print.formatted()) {
      variables.expose(SpecialVariable.ORS.slot());
      variables.expose(SpecialVariable.OFS.slot());
    }
    walkUnordered(print.parts());
  }

  /** The first round knows the least, and a body may be left anywhere, so nothing in it counts. */
  private boolean loop(Statement statement) {
    if (statement instanceof Statement.While loop) {
      rounds(loop.condition(), loop.body(), null);
    } else if (statement instanceof Statement.For loop) {
      from(variables.assigned, loop.start());
      rounds(loop.condition(), loop.body(), loop.step());
    } else if (statement instanceof Statement.DoWhile loop) {
      rounds(null, loop.body(), loop.condition());
    } else if (statement instanceof Statement.ForIn loop) {
      overKeys(loop);
    } else if (statement instanceof Statement.Switch choice) {
      walk(choice.subject());
      for (Statement.Case each : choice.cases()) {
        rounds(null, new Statement.Block(each.span(), each.body()), null);
      }
    } else {
      return false;
    }
    return true;
  }

  private void rounds(@Nullable Expression condition, Statement body, @Nullable SyntaxNode step) {
    BitSet before = variables.assigned;
    Outcomes entry = condition == null ? new Outcomes(before, before) : test(condition);
    from(entry.ifTrue(), body);
    from(entry.ifTrue(), step);
    variables.assigned = VariableFlow.both(entry.ifTrue(), entry.ifFalse());
  }

  private void overKeys(Statement.ForIn loop) {
    if (facts.sees(SpecialVariable.PROCINFO) && !facts.functions().isEmpty()) {
      findings.refuse(
          loop.array(), "PROCINFO may name a function that orders this loop", "loop in END");
    }
    walk(loop.array());
    BitSet before = variables.assigned;
    variables.noteLoopOver(loop.array());
    variables.write(loop.variable(), false);
    walk(loop.body());
    variables.assigned = before;
  }

  private Outcomes test(Expression condition) {
    Expression test = condition.bare();
    if (test instanceof Expression.Not not) {
      Outcomes inner = test(not.operand());
      return new Outcomes(/* ifTrue= */ inner.ifFalse(), /* ifFalse= */ inner.ifTrue());
    }
    if (test instanceof Expression.And || test instanceof Expression.Or) {
      return chain(test.operands(), test instanceof Expression.And);
    }
    walk(test);
    Boolean answer =
        findings.positionTests.contains(test) ? assumed((Expression.Comparison) test) : null;
    if (answer == null) {
      return new Outcomes(variables.assigned, variables.assigned);
    }
    findings.assumed.put(test, answer);
    return answer ? new Outcomes(variables.assigned, null) : new Outcomes(null, variables.assigned);
  }

  private @Nullable Boolean assumed(Expression.Comparison test) {
    PositionTest position = Objects.requireNonNull(PositionTest.of(test));
    Boolean isPast = setting.isPastFirstFile();
    if (position.records() > 0) {
      isPast = setting.skipsFirstRecords() ? Boolean.TRUE : null;
    }
    return isPast == null ? null : Boolean.valueOf(position.later() == isPast);
  }

  private Outcomes chain(List<Expression> operands, boolean needsAll) {
    BitSet cutShort = null;
    for (Expression operand : operands) {
      Outcomes each = test(operand);
      cutShort = VariableFlow.both(cutShort, needsAll ? each.ifFalse() : each.ifTrue());
      variables.assigned = needsAll ? each.ifTrue() : each.ifFalse();
    }
    return needsAll
        ? new Outcomes(variables.assigned, cutShort)
        : new Outcomes(cutShort, variables.assigned);
  }

  /** Walks operands that are all worked out, in whichever order the language has. */
  private void walkUnordered(List<Expression> operands) {
    BitSet before = variables.assigned;
    BitSet after = before;
    for (Expression operand : operands) {
      after = VariableFlow.either(after, from(before, operand));
    }
    variables.assigned = after;
  }

  @Override
  public void walk(Expression expression) {
    if (isUnreached(expression)) {
      return;
    }
    if (expression instanceof Expression.Variable || expression instanceof Expression.Element) {
      variables.read(expression);
      walkUnordered(expression.allSubscripts());
    } else if (expression instanceof Expression.And || expression instanceof Expression.Or) {
      Outcomes outcomes = test(expression);
      variables.assigned = VariableFlow.both(outcomes.ifTrue(), outcomes.ifFalse());
    } else if (expression instanceof Expression.Conditional choice) {
      Outcomes condition = test(choice.condition());
      BitSet ifTrue = from(condition.ifTrue(), choice.ifTrue());
      variables.assigned = VariableFlow.both(ifTrue, from(condition.ifFalse(), choice.ifFalse()));
    } else if (expression instanceof Expression.Call call) {
      call(call);
    } else if (expression instanceof Expression.BuiltinCall call) {
      builtin(call.function(), call);
    } else if (!(expression instanceof Expression.Comparison test && isPositionTest(test))) {
      operator(expression);
    }
  }

  /** A task knows only whether a record is the first, so to it any other test reads the count. */
  private boolean isPositionTest(Expression.Comparison test) {
    PositionTest position = PositionTest.of(test);
    if (position == null || (position.records() > 1 && setting.way() != Way.THREADS)) {
      return false;
    }
    findings.positionTests.add(test);
    findings.testsNr |= test.left().isVariable("NR") || test.right().isVariable("NR");
    findings.headRecords = Math.max(findings.headRecords, position.records());
    return true;
  }

  private void operator(Expression expression) {
    if (expression instanceof Expression.Assignment assignment) {
      walkUnordered(Tree.join(partsOf(assignment.target()), List.of(assignment.value())));
      variables.write(assignment.target(), false);
      return;
    }
    walkUnordered(expression.operands());
    if (expression instanceof Expression.Change change) {
      variables.write(change.target(), false);
    } else if (expression instanceof Expression.Getline getline) {
      getline(getline);
    } else if (expression instanceof Expression.IndirectCall) {
      findings.refuse(expression, "this may call any function", "call the function by its name");
    }
  }

  /** Its target keeps its value if there is nothing to read, so that counts as read too. */
  private void getline(Expression.Getline getline) {
    Redirect source = getline.source();
    if (source == null
        || (source.name() instanceof Expression.StringLiteral name
            && ScriptFacts.isStandardInput(name.value().toString()))) {
      findings.refuse(
          getline,
          "getline takes a record that another thread may have",
          "keep the earlier record in a variable, and finish its work when the next one comes");
    } else if (facts.sees(SpecialVariable.RT)) {
      findings.refuse(getline, "getline changes RT", "read the file in BEGIN");
    }
    variables.write(getline.target() == null ? Parts.record(getline) : getline.target(), false);
  }

  /** What is worked out to find a place. */
  private static List<Expression> partsOf(Expression place) {
    return place instanceof Expression.Field ? place.operands() : place.allSubscripts();
  }

  private void builtin(Builtin function, Expression call) {
    List<Expression> arguments = call.operands();
    List<Expression> read = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i).bare();
      read.addAll(
          function.argument(i) == Argument.REFILLED ? partsOf(argument) : List.of(argument));
    }
    walkUnordered(read);
    variables.noteBuiltin(function, call);
  }

  private void call(Expression.Call call) {
    FunctionDefinition function = facts.functionCalledBy(call);
    Builtin builtin = facts.builtinCalledBy(call);
    if (builtin != null) {
      builtin(builtin, call);
    } else if (function == null) {
      walkUnordered(call.arguments());
      findings.refuse(Obstacle.undefined(call));
    } else {
      Map<String, VariableFlow.@Nullable Root> locals = bind(function, call.arguments());
      BitSet before = variables.assigned;
      if (before != null) {
        Findings.Summary summary = summarise(function, locals);
        variables.exposed.or(Slots.without(summary.exposed(), before));
        variables.assigned = VariableFlow.either(before, summary.assigned());
      }
    }
  }

  /** Walks the arguments, and says which global arrays the parameters stand for. */
  private Map<String, VariableFlow.@Nullable Root> bind(
      FunctionDefinition function, List<Expression> arguments) {
    Map<String, VariableFlow.@Nullable Root> locals = new LinkedHashMap<>();
    for (Name parameter : function.parameters()) {
      locals.put(parameter.text(), null);
    }
    List<Expression> read = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i).bare();
      variables.noteArgument(argument);
      boolean isArray = setting.parameters().isArray(function, i);
      if (isArray) {
        locals.put(function.parameters().get(i).text(), variables.rootOf(argument));
      }
      read.addAll(
          isArray && argument instanceof Expression.Variable ? List.of() : List.of(argument));
    }
    walkUnordered(read);
    return locals;
  }

  private Findings.Summary summarise(
      FunctionDefinition function, Map<String, VariableFlow.@Nullable Root> locals) {
    StringBuilder binding = new StringBuilder(function.name().text());
    for (VariableFlow.Root root : locals.values()) {
      binding.append(root == null ? " -" : (root.isWhole() ? " =" : " <") + root.slot());
    }
    String key = binding.toString();
    Findings.Summary summary = findings.summaries.get(key);
    if (summary == null) {
      Findings.Summary earlier =
          findings.earlierSummaries.getOrDefault(key, Findings.Summary.UNKNOWN);
      findings.summaries.put(key, new Findings.Summary(earlier.exposed(), new BitSet()));
      RecordFlow body = new RecordFlow(setting, findings, locals);
      body.walk(function.body());
      body.variables.exposed.or(earlier.exposed());
      summary =
          new Findings.Summary(
              body.variables.exposed, VariableFlow.both(body.atReturn, body.variables.assigned));
      findings.summaries.put(key, summary);
    }
    return summary;
  }
}
