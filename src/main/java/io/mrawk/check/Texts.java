package io.mrawk.check;

import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Concatenation;
import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Expression.Sign;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import io.mrawk.text.Conversion;
import io.mrawk.text.Format;
import io.mrawk.text.LimitException;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the text of expressions and print statements from the constants in a script. */
final class Texts {
  private static final Map<String, String> DEFAULTS = Map.of("FS", " ", "OFS", " ", "ORS", "\n");

  /** Stops a few lines of {@code b = a a} from filling the heap. */
  private static final int LONGEST_VALUE = 4096;

  /** A function is judged by this many of its calls. */
  private static final int MOST_CALLS = 20;

  private final Variables variables;
  private final Calls calls;
  private final Map<String, String> given;
  private final Map<String, Optional<String>> values = new HashMap<>();
  private final Map<Variable, Optional<Template>> shapes = new HashMap<>();

  /** The call whose arguments stand for its function's parameters. */
  private @Nullable Call site;

  Texts(Variables variables, Calls calls, Map<String, String> given) {
    this.variables = variables;
    this.calls = calls;
    this.given = given;
  }

  Optional<String> constant(Expression expression) {
    Template template = of(expression);
    return template.holes().isEmpty() ? Optional.of(template.text()) : Optional.empty();
  }

  /** The value of a global variable that is only ever given one. */
  Optional<String> global(String name) {
    Optional<String> value = values.get(name);
    if (value == null) {
      // A variable that is defined by way of itself is not constant.
      values.put(name, Optional.empty());
      value = onlyValue(name).filter(text -> text.length() <= LONGEST_VALUE);
      values.put(name, value);
    }
    return value;
  }

  private Optional<String> onlyValue(String name) {
    Set<Optional<String>> seen = new HashSet<>();
    if (given.containsKey(name)) {
      seen.add(Optional.of(given.get(name)));
    }
    for (Use write : variables.global(name).map(Variable::writes).orElse(List.of())) {
      Expression value = write.action() == Use.Action.ASSIGN ? write.value() : null;
      seen.add(value == null ? Optional.empty() : constant(value));
    }
    if (seen.isEmpty()) {
      return Optional.ofNullable(DEFAULTS.get(name));
    }
    return seen.size() == 1 ? seen.iterator().next() : Optional.empty();
  }

  Template of(Expression expression) {
    Expression bare = Tree.bare(expression);
    if (bare instanceof StringLiteral string) {
      return Template.of(string.value().toString());
    } else if (bare instanceof NumberLiteral number) {
      boolean whole = number.value() == (long) number.value();
      return Template.of(whole ? Long.toString((long) number.value()) : number.span().text());
    } else if (bare instanceof Concatenation joined) {
      return Template.join(joined.parts().stream().map(this::of).toList());
    } else if (bare instanceof Assignment assignment) {
      return of(assignment.value());
    } else if (bare instanceof BuiltinCall call && call.function() == Builtin.SPRINTF) {
      return formatted(call.arguments()).orElse(Template.unknown(bare));
    } else if (bare instanceof BuiltinCall call && call.function() == Builtin.STRFTIME) {
      return time(call);
    } else if (bare instanceof Expression.Variable mention) {
      return held(variables.of(mention)).orElse(Template.unknown(bare));
    }
    return Template.unknown(bare);
  }

  private Optional<Template> held(Variable variable) {
    Call call = site;
    site = null;
    Optional<Template> text;
    if (call != null && isPassedBy(call, variable)) {
      text = Optional.of(of(call.arguments().get(variable.position)));
    } else {
      Optional<String> value = variable.global ? global(variable.name) : Optional.empty();
      text = value.map(Template::of).or(() -> shape(variable));
    }
    site = call;
    return text;
  }

  private static boolean isPassedBy(Call call, Variable variable) {
    return variable.owner != null
        && variable.owner.name().text().equals(call.function().text())
        && variable.position < call.arguments().size()
        && variable.writes().isEmpty();
  }

  /** What is known of a variable that gets its value in one place, as from {@code $1 " " $2}. */
  private Optional<Template> shape(Variable variable) {
    Optional<Template> shape = shapes.putIfAbsent(variable, Optional.empty());
    if (shape == null) {
      shape =
          onlySource(variable).map(this::of).filter(all -> all.text().length() <= LONGEST_VALUE);
      shapes.put(variable, shape);
    }
    return shape;
  }

  private Optional<Expression> onlySource(Variable variable) {
    List<Use> writes = variable.writes();
    boolean setFirst =
        variable.global
            ? !given.containsKey(variable.name) && !variable.isSpecial()
            : variable.uses.get(0).writes();
    return setFirst && writes.size() == 1 && writes.get(0).action() == Use.Action.ASSIGN
        ? Optional.ofNullable(writes.get(0).value())
        : Optional.empty();
  }

  /** The texts of an expression: one for each call, if it uses its function's parameters. */
  List<Template> variants(Expression expression) {
    return forEachCall(Nodes.in(expression), () -> Optional.of(of(expression)));
  }

  /**
   * What a statement writes, as {@link #variants}. Nothing if that is the record, or its separators
   * or format are unknown.
   */
  List<Template> printed(Statement.Print print) {
    if (print.formatted()) {
      return forEachCall(Nodes.in(print), () -> formatted(print.arguments()));
    }
    Optional<String> between = print.arguments().size() > 1 ? global("OFS") : Optional.of("");
    Optional<String> end = global("ORS");
    return print.arguments().isEmpty() || between.isEmpty() || end.isEmpty()
        ? List.of()
        : forEachCall(
            Nodes.in(print),
            () -> Optional.of(joined(print.arguments(), between.get(), end.get())));
  }

  private List<Template> forEachCall(Nodes nodes, Supplier<Optional<Template>> text) {
    List<Call> sites =
        nodes.of(Expression.Variable.class).stream()
            .flatMap(mention -> Stream.ofNullable(variables.of(mention).owner))
            .findFirst()
            .map(calls::of)
            .orElse(List.of());
    if (sites.isEmpty()) {
      return text.get().stream().toList();
    }
    List<Template> texts = new ArrayList<>();
    for (Call call : sites.subList(0, Math.min(sites.size(), MOST_CALLS))) {
      site = call;
      text.get().ifPresent(texts::add);
    }
    site = null;
    return texts;
  }

  private Template time(BuiltinCall call) {
    String text =
        call.arguments().stream()
            .findFirst()
            .flatMap(this::constant)
            .orElse("%c")
            .replace("%%", "?")
            .replaceAll("%\\P{Alpha}*[EO]?.", Template.HOLE);
    return new Template(text, Collections.nCopies(text.split(Template.HOLE, -1).length - 1, call));
  }

  private Template joined(List<Expression> values, String between, String end) {
    List<Template> parts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      parts.add(of(values.get(i)));
      parts.add(Template.of(i + 1 < values.size() ? between : end));
    }
    return Template.join(parts);
  }

  private Optional<Template> formatted(List<Expression> arguments) {
    try {
      return arguments.stream()
          .findFirst()
          .flatMap(this::constant)
          .map(text -> Format.parse(Str.of(text)))
          .filter(format -> format.fault() == null && format.argumentCount() < arguments.size())
          .map(format -> filled(format, arguments));
    } catch (LimitException tooWide) {
      return Optional.empty();
    }
  }

  private Template filled(Format format, List<Expression> arguments) {
    List<Template> parts = new ArrayList<>();
    for (Format.Piece piece : format.pieces()) {
      parts.add(Template.of(piece.literal().toString()));
      Conversion conversion = piece.conversion();
      if (conversion != null) {
        Expression argument = arguments.get(piece.argument() + 1);
        boolean number = !conversion.takesText() && !conversion.isCharacter();
        Expression shown = number ? new Sign(argument.span(), false, argument) : argument;
        parts.add(conversion.isPlainText() ? of(argument) : Template.unknown(shown));
      }
    }
    return Template.join(parts);
  }
}
