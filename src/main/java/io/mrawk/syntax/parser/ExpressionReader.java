package io.mrawk.syntax.parser;

import io.mrawk.function.Builtin;
import io.mrawk.function.Origin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.generated.AwkParser;
import io.mrawk.syntax.generated.AwkParser.ArgumentsContext;
import io.mrawk.syntax.generated.AwkParser.AtomContext;
import io.mrawk.syntax.generated.AwkParser.ConcatenationContext;
import io.mrawk.syntax.generated.AwkParser.ExpressionContext;
import io.mrawk.syntax.generated.AwkParser.ExpressionsContext;
import io.mrawk.syntax.generated.AwkParser.PipedGetlineContext;
import io.mrawk.syntax.generated.AwkParser.PrimaryContext;
import io.mrawk.syntax.generated.AwkParser.ProductContext;
import io.mrawk.syntax.generated.AwkParser.ReferenceContext;
import io.mrawk.syntax.generated.AwkParser.SumContext;
import io.mrawk.syntax.generated.AwkParser.UnaryContext;
import io.mrawk.syntax.generated.AwkParser.VariableContext;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns ANTLR's tree of an expression into ours, and refuses what only the grammar allows. */
final class ExpressionReader {
  private final Tokenizer tokens;
  private final ParseNotes notes;

  ExpressionReader(Tokenizer tokens, ParseNotes notes) {
    this.tokens = tokens;
    this.notes = notes;
  }

  Name name(Token token) {
    return new Name(tokens.span(token), token.getText());
  }

  @Nullable Expression optional(@Nullable ExpressionContext context) {
    return context == null ? null : expression(context);
  }

  List<Expression> list(@Nullable ExpressionsContext context) {
    return context == null ? List.of() : each(context.expression());
  }

  List<Expression> each(List<ExpressionContext> contexts) {
    List<Expression> list = new ArrayList<>();
    for (ExpressionContext context : contexts) {
      list.add(expression(context));
    }
    return List.copyOf(list);
  }

  /** Follows left operands in a loop, since recursion would overflow on a long chain. */
  Expression expression(ExpressionContext context) {
    List<ExpressionContext> chain = new ArrayList<>();
    ExpressionContext first = context;
    while (first.operator != null) {
      chain.add(first);
      first = first.expression(0);
    }
    Expression result = assignment(first);
    List<Expression> operands = new ArrayList<>();
    for (int i = chain.size() - 1; i >= 0; i--) {
      ExpressionContext link = chain.get(i);
      int type = link.operator.getType();
      if (type != AwkParser.AND && type != AwkParser.OR) {
        result = operation(result, link);
        continue;
      }
      operands.add(expression(link.expression(1)));
      if (i == 0 || chain.get(i - 1).operator.getType() != type) {
        operands.add(0, result);
        result =
            type == AwkParser.AND
                ? new Expression.And(tokens.span(link), List.copyOf(operands))
                : new Expression.Or(tokens.span(link), List.copyOf(operands));
        operands.clear();
      }
    }
    return result;
  }

  private Expression operation(Expression left, ExpressionContext link) {
    Span span = tokens.span(link);
    if (link.operator.getType() == AwkParser.IN) {
      return new Expression.Membership(span, List.of(left), reference(link.reference()));
    }
    Expression right = expression(link.expression(1));
    String symbol = link.operator.getText();
    if (link.operator.getType() == AwkParser.QUESTION) {
      return new Expression.Conditional(span, left, right, expression(link.expression(2)));
    }
    if (link.operator.getType() == AwkParser.MATCH) {
      return new Expression.Match(span, symbol.startsWith("!"), left, right);
    }
    if (left instanceof Expression.Comparison && notes.language != Language.MAWK) {
      notes.syntaxError(
          tokens.span(link.operator),
          "comparisons cannot be chained",
          "join two comparisons with &&, as in 'a < b && b < c'");
    }
    return new Expression.Comparison(span, relation(symbol), left, right);
  }

  private Expression assignment(ExpressionContext context) {
    Expression target = concatenation(context.concatenation());
    if (context.getChildCount() == 1) {
      return target;
    }
    requireAssignable(target);
    Expression value = expression(context.expression(0));
    String symbol = context.ASSIGN().getText();
    Span span = tokens.span(context);
    return symbol.equals("=")
        ? new Expression.Assignment(span, target, value)
        : new Expression.CompoundAssignment(span, operator(symbol), target, value);
  }

  private Expression requireAssignable(Expression target) {
    if (!target.isAssignable()) {
      notes.syntaxError(
          target.span(),
          "cannot assign to " + Excerpt.quote(target.text()),
          "only a variable, an array element or a field can be assigned; to compare, write ==");
    }
    return target;
  }

  Expression concatenation(ConcatenationContext context) {
    List<Expression> parts = new ArrayList<>();
    for (ParseTree child : context.children) {
      if (child instanceof PipedGetlineContext piped) {
        Expression getline = pipedGetline(joined(parts), piped);
        parts.clear();
        parts.add(getline);
      } else {
        parts.add(operand(child));
      }
    }
    return joined(parts);
  }

  private static Expression joined(List<Expression> parts) {
    Span span = parts.get(0).span().through(parts.get(parts.size() - 1).span());
    return parts.size() == 1
        ? parts.get(0)
        : new Expression.Concatenation(span, List.copyOf(parts));
  }

  private Expression pipedGetline(Expression command, PipedGetlineContext context) {
    Expression target = context.variable() == null ? null : target(context.variable());
    Span last = target == null ? tokens.span(context.GETLINE().getSymbol()) : target.span();
    Expression getline =
        new Expression.Getline(
            command.span().through(last), target, redirect(context.start, command));
    return arithmetic(getline, context, target == null ? 2 : 3);
  }

  Redirect redirect(Token operator, Expression name) {
    Redirect.Kind kind =
        switch (operator.getText()) {
          case "|" -> Redirect.Kind.PIPE;
          case "|&" -> Redirect.Kind.COPROCESS;
          case ">>" -> Redirect.Kind.APPEND;
          default -> Redirect.Kind.FILE;
        };
    Expression start = name.bare();
    if (start instanceof Expression.Concatenation joined) {
      start = joined.parts().get(0);
    }
    if (start instanceof Expression.StringLiteral text && isSocket(text.value().toString())) {
      notes.unsupported(
          name.span(),
          "'/inet' files are not supported: mrawk opens no network connections",
          "use a pipe to a command that does, or run this script with gawk");
    }
    return new Redirect(kind, name);
  }

  private static boolean isSocket(String name) {
    return name.startsWith("/inet/") || name.startsWith("/inet4/") || name.startsWith("/inet6/");
  }

  private Expression operand(ParseTree tree) {
    if (tree instanceof SumContext || tree instanceof ProductContext) {
      return arithmetic(operand(tree.getChild(0)), (ParserRuleContext) tree, 1);
    }
    UnaryContext unary = (UnaryContext) tree;
    return unary.getChild(0) instanceof PrimaryContext primary
        ? arithmetic(primary(primary), unary, 1)
        : signed(unary.start, operand(unary.unary()));
  }

  /** Applies the pairs of operator and operand that make up the children from an index on. */
  private Expression arithmetic(Expression first, ParserRuleContext context, int from) {
    Expression left = first;
    for (int i = from; i < context.getChildCount(); i += 2) {
      Operator operator = operator(context.getChild(i).getText());
      Expression right = operand(context.getChild(i + 1));
      left = new Expression.Arithmetic(left.span().through(right.span()), operator, left, right);
    }
    return left;
  }

  private Expression signed(Token sign, Expression operand) {
    Span span = tokens.span(sign).through(operand.span());
    return sign.getType() == AwkParser.NOT
        ? new Expression.Not(span, operand)
        : new Expression.Sign(span, sign.getText().equals("-"), operand);
  }

  private Expression primary(PrimaryContext context) {
    if (context.getChild(0) instanceof AtomContext atom) {
      return atom(atom);
    }
    if (context.getChild(0) instanceof VariableContext variable) {
      return stepped(variable(variable), context.STEP());
    }
    return new Expression.Getline(
        tokens.span(context),
        context.variable() == null ? null : target(context.variable()),
        context.sum() == null
            ? null
            : redirect(context.LESS().getSymbol(), operand(context.sum())));
  }

  private Expression stepped(Expression target, @Nullable TerminalNode step) {
    if (step == null) {
      return target;
    }
    Span span = target.span().through(tokens.span(step.getSymbol()));
    return new Expression.Increment(span, requireAssignable(target), amount(step), false);
  }

  private static int amount(TerminalNode step) {
    return step.getText().equals("++") ? 1 : -1;
  }

  private Expression target(VariableContext context) {
    return requireAssignable(variable(context));
  }

  private Expression variable(VariableContext context) {
    if (context.getChild(0) instanceof ReferenceContext reference) {
      return reference(reference);
    }
    Expression index;
    if (context.getChild(1) instanceof TerminalNode sign) {
      index = signed(sign.getSymbol(), operand(context.unary()));
    } else {
      index = context.atom() == null ? variable(context.variable()) : atom(context.atom());
    }
    Span span = tokens.span(context.start).through(index.span());
    return stepped(new Expression.Field(span, index), context.STEP());
  }

  Expression reference(ReferenceContext context) {
    Span name = tokens.span(context.start);
    Expression result = new Expression.Variable(name, context.start.getText());
    for (int i = 2; i < context.getChildCount(); i += 3) {
      Span span = name.through(tokens.span(((TerminalNode) context.getChild(i + 1)).getSymbol()));
      result = new Expression.Element(span, result, list((ExpressionsContext) context.getChild(i)));
    }
    if (context.getChildCount() > 4) {
      notes.extension(result.span(), "an array of arrays");
    }
    return result;
  }

  private Expression atom(AtomContext context) {
    Span span = tokens.span(context);
    Token first = context.start;
    return switch (first.getType()) {
      case AwkParser.NUMBER -> tokens.numberLiteral(first);
      case AwkParser.STRING -> tokens.stringLiteral(first);
      case AwkParser.OPEN_PAREN -> parenthesized(context);
      case AwkParser.STEP ->
          new Expression.Increment(span, target(context.variable()), amount(context.STEP()), true);
      case AwkParser.CALLED_NAME ->
          new Expression.Call(span, name(first), arguments(context.arguments()));
      case AwkParser.AT_WORD -> indirectCall(context);
      case AwkParser.BUILTIN, AwkParser.LENGTH -> builtinCall(context);
      default -> tokens.regexLiteral(context.regex());
    };
  }

  private Expression parenthesized(AtomContext context) {
    Span span = tokens.span(context);
    List<Expression> items = each(context.expression());
    if (context.reference() != null) {
      return new Expression.Membership(span, items, reference(context.reference()));
    }
    if (items.size() > 1) {
      notes.syntaxError(
          span,
          "a list in parentheses must be followed by 'in', or be all that a print statement prints",
          "to call a function, leave no space between its name and the '('");
    }
    return new Expression.Group(span, items.size() == 1 ? items.get(0) : joined(items));
  }

  private Expression indirectCall(AtomContext context) {
    Span word = tokens.span(context.start);
    int length = word.text().substring(1).trim().length();
    Span span = new Span(word.source(), word.end() - length, word.end());
    return new Expression.IndirectCall(
        tokens.span(context),
        new Expression.Variable(span, context.start.getText()),
        arguments(context.arguments()));
  }

  private Expression builtinCall(AtomContext context) {
    Builtin function = Objects.requireNonNull(Builtin.named(context.start.getText()));
    List<Expression> arguments = arguments(context.arguments());
    if (function.origin == Origin.GAWK
        || (function.origin == Origin.GAWK_AND_MAWK && notes.language != Language.MAWK)) {
      notes.extension(tokens.span(context.start), "'" + function.word() + "'");
    } else if (function == Builtin.CLOSE
        || function == Builtin.MATCH
        || function == Builtin.SPLIT) {
      if (arguments.size() == function.mostArguments()) {
        Span last = arguments.get(arguments.size() - 1).span();
        notes.extension(last, "this argument of '" + function.word() + "'");
      }
    }
    return new Expression.BuiltinCall(tokens.span(context), function, arguments);
  }

  private List<Expression> arguments(@Nullable ArgumentsContext context) {
    return context == null ? List.of() : list(context.expressions());
  }

  private static Operator operator(String symbol) {
    return switch (symbol.charAt(0)) {
      case '+' -> Operator.ADD;
      case '-' -> Operator.SUBTRACT;
      case '*' -> symbol.startsWith("**") ? Operator.POWER : Operator.MULTIPLY;
      case '/' -> Operator.DIVIDE;
      case '%' -> Operator.REMAINDER;
      default -> Operator.POWER;
    };
  }

  private static Relation relation(String symbol) {
    return switch (symbol) {
      case "<" -> Relation.LESS;
      case "<=" -> Relation.LESS_OR_EQUAL;
      case "==" -> Relation.EQUAL;
      case "!=" -> Relation.NOT_EQUAL;
      case ">=" -> Relation.GREATER_OR_EQUAL;
      default -> Relation.GREATER;
    };
  }
}
