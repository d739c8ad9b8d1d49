package io.mrawk.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Shows a syntax tree, one node a line, with each node's children indented below it. */
public final class SyntaxPrinter {
  private final StringBuilder out = new StringBuilder();

  private SyntaxPrinter() {}

  public static String dump(Script script) {
    SyntaxPrinter printer = new SyntaxPrinter();
    printer.print(script.parts(), "");
    return printer.out.toString();
  }

  private void print(List<? extends @Nullable SyntaxNode> nodes, String indent) {
    String inner = indent + "  ";
    for (SyntaxNode node : nodes) {
      line(indent, node == null ? "None" : title(node));
      if (node instanceof Statement.Switch choice) {
        print(List.of(choice.subject()), inner);
        for (Statement.Case each : choice.cases()) {
          line(inner, each.label() == null ? "Default" : "Case " + title(each.label()));
          print(each.body(), inner + "  ");
        }
      } else if (node instanceof Statement.For loop) {
        print(Arrays.asList(loop.start(), loop.condition(), loop.step(), loop.body()), inner);
      } else if (node != null) {
        print(node.parts(), inner);
      }
    }
  }

  private void line(String indent, String title) {
    out.append(indent).append(Excerpt.printable(title)).append('\n');
  }

  private static String title(SyntaxNode node) {
    String kind = node.getClass().getSimpleName();
    if (node instanceof Rule rule) {
      return "Rule " + (rule.rangeEnd() == null ? rule.kind() : "RANGE");
    } else if (node instanceof FunctionDefinition function) {
      return String.join(
          " ", Tree.join(List.of("Function", function.name().text()), function.parameterNames()));
    } else if (node instanceof Statement.Print print) {
      return (print.formatted() ? "Printf" : "Print") + redirection(print.destination());
    } else if (node instanceof Statement.Jump jump) {
      return kind + " " + word(jump.kind());
    } else if (node instanceof Expression.Getline getline) {
      return kind + redirection(getline.source());
    }
    String detail = node instanceof Expression expression ? detail(expression) : "";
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
    return expression instanceof Expression.Leaf ? expression.text() : "";
  }

  private static String redirection(@Nullable Redirect redirect) {
    return redirect == null ? "" : " " + word(redirect.kind());
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
