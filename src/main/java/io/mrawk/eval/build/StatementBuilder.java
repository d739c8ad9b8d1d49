package io.mrawk.eval.build;

import io.mrawk.analysis.Sites;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.Flow;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.Tally;
import io.mrawk.eval.TieredCode;
import io.mrawk.eval.builtin.Formatting;
import io.mrawk.eval.expression.Concatenations;
import io.mrawk.eval.expression.Conditions;
import io.mrawk.eval.expression.Constants;
import io.mrawk.eval.expression.Field;
import io.mrawk.eval.expression.PendingOperands;
import io.mrawk.eval.expression.Places;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.statement.Counting;
import io.mrawk.eval.statement.Loops;
import io.mrawk.eval.statement.Printing;
import io.mrawk.eval.statement.Statements;
import io.mrawk.function.Builtin;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns statements and rules of the syntax tree into nodes. */
final class StatementBuilder {
  /** A branch of more source than this is specialised on its own, so not at all if it is cold. */
  private static final int LONG_BRANCH_BYTES = 400;

  private static final int FEWEST_IN_STRETCH = 4;

  private final Scope scope;
  private final ExpressionBuilder expressions;

  /** In a profiled program, the {@link Tally}'s cell for the site being built; 0 outside any. */
  private int cell;

  StatementBuilder(Scope scope) {
    this.scope = scope;
    expressions = new ExpressionBuilder(scope);
  }

  Stmt build(Statement statement) {
    int outer = enter(statement);
    Stmt own = rewritten(statement, statement.span());
    return leave(
        statement, outer, own != null ? own : measured(statement, buildAsWritten(statement)));
  }

  /** In a profiled program, has a statement that empties a global array note its size first. */
  private Stmt measured(Statement statement, Stmt code) {
    if (cell == 0
        || !(emptiedBy(statement) instanceof Expression.Variable array)
        || scope.locals().contains(array.name())) {
      return code;
    }
    int slot = scope.facts().names().globalSlot(array.name());
    return slot < SpecialVariable.COUNT ? code : new Counting.Emptying(slot, code);
  }

  private static @Nullable Expression emptiedBy(Statement statement) {
    if (statement instanceof Statement.Evaluate node
        && node.expression() instanceof Expression.BuiltinCall call
        && call.function() == Builtin.SPLIT) {
      return call.arguments().get(1);
    }
    return statement instanceof Statement.Delete node ? node.target() : null;
  }

  Stmt body(FunctionDefinition function) {
    enter(function);
    Stmt body = build(function.body());
    return cell == 0 ? body : new Counting.CountedCall(cell, body);
  }

  /** Starts on a part of the script that a profile may count, and returns the cell around it. */
  private int enter(Object part) {
    int outer = cell;
    Sites sites = scope.facts().sites;
    int site = sites == null ? -1 : sites.numberOf(part);
    cell = site < 0 ? outer : Tally.FIRST + site;
    return outer;
  }

  /** Ends that part, and returns its code with whatever counts it. */
  private Stmt leave(Object part, int outer, Stmt code) {
    int own = cell;
    cell = outer;
    if (own == outer) {
      return code;
    }
    boolean isDeferred = scope.rewriter() != null && scope.rewriter().defers(part);
    return new Counting.Counted(own, outer, isDeferred ? 0 : 1, code);
  }

  private Stmt buildAsWritten(Statement statement) {
    if (statement instanceof Statement.Block node) {
      return translate(node);
    } else if (statement instanceof Statement.Evaluate node) {
      return translate(node);
    } else if (statement instanceof Statement.Print node) {
      return translate(node);
    } else if (statement instanceof Statement.If node) {
      return translate(node);
    } else if (statement instanceof Statement.While node) {
      return translate(node);
    } else if (statement instanceof Statement.DoWhile node) {
      return translate(node);
    } else if (statement instanceof Statement.For node) {
      return translate(node);
    } else if (statement instanceof Statement.ForIn node) {
      return translate(node);
    } else if (statement instanceof Statement.Switch node) {
      return translate(node);
    } else if (statement instanceof Statement.Jump node) {
      return translate(node);
    } else if (statement instanceof Statement.Exit node) {
      return translate(node);
    } else if (statement instanceof Statement.Return node) {
      return translate(node);
    }
    return translate((Statement.Delete) statement);
  }

  /** Rules, or rules and statements, in order. */
  Stmt rules(List<?> rules) {
    List<Stmt> built = new ArrayList<>();
    List<Span> spans = new ArrayList<>();
    for (Object part : rules) {
      if (!(part instanceof Rule rule)) {
        spans.add(((Statement) part).span());
        built.add(build((Statement) part));
        continue;
      }
      spans.add(rule.span());
      int outer = enter(rule);
      Stmt own = rewritten(rule, rule.span());
      built.add(leave(rule, outer, own != null ? own : rule(rule)));
    }
    Stmt all = inStretches(built, spans);
    return scope.optimization() == Optimization.EAGER ? apart(all) : all;
  }

  /** The loop over the main input. */
  Stmt recordLoop(List<Rule> rules, Span span) {
    return loop(new Loops.RecordRound(rules(rules)), span);
  }

  private @Nullable Stmt rewritten(Object statementOrRule, Span span) {
    return scope.rewriter() == null
        ? null
        : scope.rewriter().statement(statementOrRule, span, expressions);
  }

  private Stmt rule(Rule rule) {
    Statement action =
        rule.action() == null
            ? new Statement.Print(rule.span(), false, List.of(), null)
            : rule.action();
    Expression pattern = rule.pattern();
    if (pattern == null) {
      return build(action);
    }
    Expr condition = expressions.build(pattern);
    if (rule.rangeEnd() != null) {
      // A range keeps its number in every program that is built from the script.
      int number = scope.facts().parsed().script().rules().indexOf(rule);
      scope.counts().ranges = Math.max(scope.counts().ranges, number + 1);
      condition = new Conditions.Range(number, condition, expressions.build(rule.rangeEnd()));
    }
    int outer = enter(pattern);
    return new Statements.If(
        condition, leave(pattern, outer, branch(action)), null, pattern.span());
  }

  private Stmt branch(Statement statement) {
    Stmt built = build(statement);
    return statement.span().end() - statement.span().start() > LONG_BRANCH_BYTES
        ? apart(built)
        : built;
  }

  Stmt apart(Stmt code) {
    return new TieredCode.Block(new TieredCode(scope.specializer(), false).holding(code));
  }

  Stmt loop(Stmt round, Span span) {
    return new Loops.Loop(new TieredCode(scope.specializer(), true).holding(round), span);
  }

  private Stmt sequence(List<Statement> statements) {
    List<Stmt> built = new ArrayList<>();
    List<Span> spans = new ArrayList<>();
    for (Statement statement : statements) {
      built.add(build(statement));
      spans.add(statement.span());
    }
    return inStretches(built, spans);
  }

  /** A long sequence is specialised a stretch at a time, as the budget allows. */
  private Stmt inStretches(List<Stmt> statements, List<Span> spans) {
    List<Stmt> stretches = new ArrayList<>();
    int first = 0;
    int bytes = 0;
    for (int i = 0; i < statements.size() - 1; i++) {
      bytes += spans.get(i).end() - spans.get(i).start();
      if (bytes > LONG_BRANCH_BYTES && i - first >= FEWEST_IN_STRETCH - 1) {
        stretches.add(apart(Statements.sequence(statements.subList(first, i + 1))));
        first = i + 1;
        bytes = 0;
      }
    }
    stretches.addAll(statements.subList(first, statements.size()));
    return Statements.sequence(stretches);
  }

  private Stmt translate(Statement.Block node) {
    return sequence(node.statements());
  }

  private Stmt translate(Statement.Evaluate node) {
    Expr expression = expressions.build(node.expression());
    return new Statements.Evaluate(expression, expression instanceof NumericExpr, node.span());
  }

  private Stmt translate(Statement.Print node) {
    int effectsBefore = scope.counts().effects;
    List<Expr> arguments = expressions.buildInTurn(node.arguments());
    Printing.Destination destination =
        node.destination() == null ? null : destination(node.destination());
    boolean isOptimised = scope.optimization() != Optimization.OFF;
    boolean direct = isOptimised && scope.counts().effects == effectsBefore;
    boolean isItemByItem =
        direct || (isOptimised && !scope.facts().mayChangePrinting(node.arguments()));
    Expr content =
        node.formatted() ? formatted(arguments, node.span()) : printed(arguments, isItemByItem);
    Printing.RowPrint asRow =
        destination == null && !node.formatted()
            ? new Printing.RowPrint(content instanceof Printing.WholeRecord ? List.of() : arguments)
            : null;
    return direct
        ? new Printing.Direct(content, destination, asRow, node.span())
        : new Printing.Staged(content, destination, asRow, node.span());
  }

  private Printing.Destination destination(Redirect redirect) {
    return new Printing.Redirection(redirect.kind(), expressions.build(redirect.name()));
  }

  private Expr formatted(List<Expr> arguments, Span span) {
    return arguments.isEmpty()
        ? new Places.Refused("printf needs a format", span)
        : Formatting.of(arguments, scope.optimization());
  }

  private static Expr printed(List<Expr> arguments, boolean isItemByItem) {
    if (arguments.isEmpty()
        || (arguments.size() == 1
            && arguments.get(0) instanceof Field field
            && field.index() == null
            && field.constant() == 0)) {
      return new Printing.WholeRecord();
    }
    if (!isItemByItem) {
      return new Printing.Items(arguments);
    }
    List<Expr> items = new ArrayList<>();
    for (Expr argument : arguments) {
      items.add(
          new Printing.Item(
              PendingOperands.bare(argument),
              items.size() == arguments.size() - 1,
              arguments.size() == 1));
    }
    return Concatenations.pieces(items);
  }

  private Stmt translate(Statement.If node) {
    // They are built in the order in which they run, so that a repeated subscript comes second.
    List<Expr> conditions = new ArrayList<>();
    List<Stmt> bodies = new ArrayList<>();
    int[] outerCells = new int[node.branches().size()];
    for (Statement.Branch branch : node.branches()) {
      outerCells[bodies.size()] = enter(branch);
      conditions.add(expressions.build(branch.condition()));
      bodies.add(branch(branch.body()));
    }
    Stmt rest = node.otherwise() == null ? null : branch(node.otherwise());
    for (int i = bodies.size() - 1; i >= 0; i--) {
      Statement.Branch branch = node.branches().get(i);
      rest = new Statements.If(conditions.get(i), bodies.get(i), rest, branch.condition().span());
      rest = leave(branch, outerCells[i], rest);
    }
    return Objects.requireNonNull(rest);
  }

  private Stmt translate(Statement.While node) {
    Expr condition = expressions.build(node.condition());
    return loop(
        new Loops.Round(condition, build(node.body()), null, null), node.condition().span());
  }

  private Stmt translate(Statement.DoWhile node) {
    Expr condition = expressions.build(node.condition());
    return loop(
        new Loops.Round(null, build(node.body()), null, condition), node.condition().span());
  }

  private Stmt translate(Statement.For node) {
    Expression condition = node.condition();
    Stmt step = node.step() == null ? null : build(node.step());
    Stmt round =
        new Loops.Round(expressions.buildOptional(condition), build(node.body()), step, null);
    Stmt loop = loop(round, condition == null ? node.span() : condition.span());
    return node.start() == null ? loop : Statements.sequence(List.of(build(node.start()), loop));
  }

  private Stmt translate(Statement.ForIn node) {
    Expr nextKey = new Loops.NextKey(expressions.target(node.variable()), scope.language());
    Stmt loop =
        loop(new Loops.Round(nextKey, build(node.body()), null, null), node.variable().span());
    return new Loops.OverKeys(
        expressions.place(node.array()), loop, scope.counts().waitingSites++, node.array().span());
  }

  private Stmt translate(Statement.Switch node) {
    List<Expr> labels = new ArrayList<>();
    List<Stmt> bodies = new ArrayList<>();
    int defaultCase = node.cases().size();
    for (Statement.Case option : node.cases()) {
      defaultCase = option.label() == null ? labels.size() : defaultCase;
      labels.add(label(option.label()));
      bodies.add(sequence(option.body()));
    }
    return new Statements.Switch(
        expressions.build(node.subject()),
        List.copyOf(labels),
        List.copyOf(bodies),
        defaultCase,
        node.subject().span());
  }

  private Expr label(@Nullable Expression label) {
    if (label instanceof Expression.RegexLiteral regex) {
      return new Constants.Text(new RegexStr(regex.pattern()));
    }
    return label == null ? Constants.Text.of(Str.EMPTY) : expressions.build(label);
  }

  private Stmt translate(Statement.Jump node) {
    return switch (node.kind()) {
      case BREAK -> new Statements.Jump(Flow.BREAK);
      case CONTINUE -> new Statements.Jump(Flow.CONTINUE);
      case NEXT -> new Statements.Skip(Flow.NEXT, node.span());
      case NEXTFILE -> new Statements.Skip(Flow.NEXT_FILE, node.span());
    };
  }

  private Stmt translate(Statement.Exit node) {
    return new Statements.Exit(expressions.buildOptional(node.status()), node.span());
  }

  private Stmt translate(Statement.Return node) {
    return new Statements.Return(expressions.buildOptional(node.value()), node.span());
  }

  private Stmt translate(Statement.Delete node) {
    return node.target() instanceof Expression.Element element
        ? new Statements.Delete(
            expressions.container(expressions.changedArray(element.array()), element.subscripts()),
            expressions.key(element.subscripts()),
            node.span())
        : new Statements.Delete(expressions.changedArray(node.target()), null, node.span());
  }
}
