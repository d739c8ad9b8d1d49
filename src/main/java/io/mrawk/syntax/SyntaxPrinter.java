package io.mrawk.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Shows a syntax tree, one node a line, with each node's children indented below it. */
public final class SyntaxPrinter extends TreeWalker {
  private final StringBuilder out = new StringBuilder();
  private int depth;

  private SyntaxPrinter() {}

  public static String dump(Script script) {
    SyntaxPrinter printer = new SyntaxPrinter();
    printer.walk(script);
    return printer.out.toString();
  }

  @Override
  public void walk(Rule rule) {
    open("Rule " + (rule.rangeEnd() == null ? rule.kind() : "RANGE"));
    super.walk(rule);
    depth--;
  }

  @Override
  public void walk(FunctionDefinition function) {
    StringBuilder title = new StringBuilder("Function ").append(function.name().text());
    for (Name parameter : function.parameters()) {
      title.append(' ').append(parameter.text());
    }
    open(title.toString());
    super.walk(function);
    depth--;
  }

  @Override
  public void walk(Statement statement) {
    open(title(statement));
    if (statement instanceof Statement.Switch choice) {
      walk(choice.subject());
      for (Statement.Case each : choice.cases()) {
        open(each.label() == null ? "Default" : "Case " + title(each.label()));
        for (Statement inner : each.body()) {
          walk(inner);
        }
        depth--;
      }
    } else if (statement instanceof Statement.For loop) {
      optional(loop.start());
      optional(loop.condition());
      optional(loop.step());
      walk(loop.body());
    } else {
      super.walk(statement);
    }
    depth--;
  }

  @Override
  public void walk(Expression expression) {
    open(title(expression));
    super.walk(expression);
    depth--;
  }

  private void optional(@Nullable Object part) {
    if (part == null) {
      open("None");
      depth--;
    } else {
      walkPart(part);
    }
  }

  private void open(String title) {
    out.append("  ".repeat(depth++)).append(Excerpt.printable(title)).append('\n');
  }

  private static String title(Statement statement) {
    if (statement instanceof Statement.Print print) {
      return (print.formatted() ? "Printf" : "Print") + redirection(print.destination());
    }
    String kind = statement.getClass().getSimpleName();
    return statement instanceof Statement.Jump jump ? kind + " " + word(jump.kind()) : kind;
  }

  private static String title(Expression expression) {
    String kind = expression.getClass().getSimpleName();
    if (expression instanceof Expression.Getline getline) {
      return kind + redirection(getline.source());
    }
    String detail = detail(expression);
    return detail.isEmpty() ? kind : kind + " " + detail;
  }

  private static String detail(Expression expression) {
    if (expression instanceof Expression.Variable node) {
      return node.name();
    } else if (expression instanceof Expression.Call node) {
      return node.function().text();
    } else if (expression instanceof Expression.BuiltinCall node) {
      return node.function().word();
    } else if (expression instanceof Expression.Arithmetic node) {
      return word(node.operator());
    } else if (expression instanceof Expression.CompoundAssignment node) {
      return word(node.operator());
    } else if (expression instanceof Expression.Comparison node) {
      return word(node.relation());
    } else if (expression instanceof Expression.Increment node) {
      return (node.prefix() ? "prefix " : "postfix ") + (node.amount() > 0 ? "++" : "--");
    } else if (expression instanceof Expression.Sign node) {
      return node.negative() ? "-" : "+";
    } else if (expression instanceof Expression.Match node) {
      return node.negated() ? "!~" : "~";
    }
    return expression instanceof Expression.Leaf ? expression.span().text() : "";
  }

  private static String redirection(@Nullable Redirect redirect) {
    return redirect == null ? "" : " " + word(redirect.kind());
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
