package io.mrawk.syntax.parser;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.generated.AwkParser;
import io.mrawk.syntax.generated.AwkParser.AtomContext;
import io.mrawk.syntax.generated.AwkParser.BlockContext;
import io.mrawk.syntax.generated.AwkParser.ConditionContext;
import io.mrawk.syntax.generated.AwkParser.LabelContext;
import io.mrawk.syntax.generated.AwkParser.SimpleContext;
import io.mrawk.syntax.generated.AwkParser.StatementContext;
import io.mrawk.syntax.generated.AwkParser.SwitchCaseContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Turns ANTLR's tree of a statement into ours. The statements within it have been built first. */
final class StatementReader {
  private final Tokenizer tokens;
  private final ParseNotes notes;
  private final ExpressionReader expressions;

  /** The finished statements that their parents have yet to take. */
  private final Map<StatementContext, Statement> finished = new HashMap<>();

  StatementReader(Tokenizer tokens, ParseNotes notes, ExpressionReader expressions) {
    this.tokens = tokens;
    this.notes = notes;
    this.expressions = expressions;
  }

  void build(StatementContext context) {
    finished.put(context, statement(context));
    context.children = null;
  }

  Statement.Block block(BlockContext context) {
    return new Statement.Block(tokens.span(context), takeAll(context.statement()));
  }

  /** A statement with a syntax error was never finished, and counts as empty. */
  private Statement take(StatementContext context) {
    Statement statement = finished.remove(context);
    return statement != null
        ? statement
        : new Statement.Block(tokens.span(context.start), List.of());
  }

  private List<Statement> takeAll(List<StatementContext> contexts) {
    List<Statement> statements = new ArrayList<>();
    for (StatementContext context : contexts) {
      statements.add(take(context));
    }
    return List.copyOf(statements);
  }

  private Statement statement(StatementContext context) {
    Span first = tokens.span(context.start);
    return switch (context.start.getType()) {
      case AwkParser.SEMICOLON -> new Statement.Block(first, List.of());
      case AwkParser.OPEN_BRACE -> block(context.block());
      case AwkParser.IF -> ifChain(first, context);
      case AwkParser.WHILE -> {
        Statement body = take(context.statement(0));
        yield new Statement.While(
            first.through(body.span()), condition(context.condition(0)), body);
      }
      case AwkParser.DO ->
          new Statement.DoWhile(
              first.through(tokens.span(context.condition(0).CLOSE_PAREN().getSymbol())),
              take(context.statement(0)),
              condition(context.condition(0)));
      case AwkParser.FOR -> forLoop(first, context);
      case AwkParser.SWITCH -> switchStatement(context);
      case AwkParser.BREAK, AwkParser.CONTINUE, AwkParser.NEXT, AwkParser.NEXTFILE ->
          new Statement.Jump(
              first, Statement.JumpKind.valueOf(first.text().toUpperCase(Locale.ROOT)));
      case AwkParser.EXIT, AwkParser.RETURN -> {
        Expression value = expressions.optional(context.expression());
        Span span = value == null ? first : first.through(value.span());
        yield context.EXIT() != null
            ? new Statement.Exit(span, value)
            : new Statement.Return(span, value);
      }
      default -> simple(context.simple(0));
    };
  }

  private Expression condition(ConditionContext context) {
    return expressions.expression(context.expression());
  }

  private Statement ifChain(Span keyword, StatementContext context) {
    List<Statement> bodies = takeAll(context.statement());
    List<Statement.Branch> branches = new ArrayList<>();
    for (ConditionContext condition : context.condition()) {
      branches.add(new Statement.Branch(condition(condition), bodies.get(branches.size())));
    }
    Statement last = bodies.get(bodies.size() - 1);
    return new Statement.If(
        keyword.through(last.span()),
        List.copyOf(branches),
        bodies.size() > branches.size() ? last : null);
  }

  private Statement forLoop(Span keyword, StatementContext context) {
    Statement start = context.first == null ? null : simple(context.first);
    Statement body = take(context.statement(0));
    Span span = keyword.through(body.span());
    if (context.SEMICOLON().isEmpty()) {
      if (start instanceof Statement.Evaluate only
          && only.expression() instanceof Expression.Membership loop
          && loop.subscripts().size() == 1
          && loop.subscripts().get(0) instanceof Expression.Variable variable) {
        return new Statement.ForIn(span, variable, loop.array(), body);
      }
      notes.syntaxError(
          keyword.through(tokens.span(context.CLOSE_PAREN().getSymbol())),
          "this is neither of the two forms of 'for'",
          "write 'for (name in array)' or 'for (start; condition; step)'");
    }
    Expression condition = expressions.optional(context.test);
    Statement step = context.step == null ? null : simple(context.step);
    return new Statement.For(span, start, condition, step, body);
  }

  private Statement switchStatement(StatementContext context) {
    List<Statement.Case> cases = new ArrayList<>();
    for (SwitchCaseContext each : context.switchCase()) {
      Span span = tokens.span(each.start).through(tokens.span(each.COLON().getSymbol()));
      cases.add(new Statement.Case(span, label(each.label()), takeAll(each.statement())));
    }
    return new Statement.Switch(
        tokens.span(context), condition(context.condition(0)), List.copyOf(cases));
  }

  private @Nullable Expression label(@Nullable LabelContext context) {
    if (context == null) {
      return null;
    }
    if (context.NUMBER() != null) {
      double value = tokens.numberLiteral(context.stop).value();
      boolean negative = context.start.getText().equals("-");
      return new Expression.NumberLiteral(tokens.span(context), negative ? -value : value);
    }
    return context.STRING() != null
        ? tokens.stringLiteral(context.start)
        : tokens.regexLiteral(context.regex());
  }

  private Statement simple(SimpleContext context) {
    Span span = tokens.span(context);
    return switch (context.start.getType()) {
      case AwkParser.PRINT, AwkParser.PRINTF -> print(context);
      case AwkParser.DELETE -> new Statement.Delete(span, deleted(context));
      default -> new Statement.Evaluate(span, expressions.expression(context.expression()));
    };
  }

  private Expression deleted(SimpleContext context) {
    if (context.reference() != null) {
      return expressions.reference(context.reference());
    }
    notes.extension(tokens.span(context), "'delete' with parentheses");
    Name name = expressions.name(context.NAME().getSymbol());
    return new Expression.Variable(name.span(), name.text());
  }

  private Statement print(SimpleContext context) {
    ParseTree only = context.expressions();
    while (only != null && only.getChildCount() == 1) {
      only = only.getChild(0);
    }
    List<Expression> arguments =
        only instanceof AtomContext list && list.COMMA(0) != null && list.IN() == null
            ? expressions.each(list.expression())
            : expressions.list(context.expressions());
    Redirect destination =
        context.OUTPUT() == null
            ? null
            : expressions.redirect(
                context.OUTPUT().getSymbol(), expressions.concatenation(context.concatenation()));
    return new Statement.Print(
        tokens.span(context), context.PRINTF() != null, arguments, destination);
  }
}
