package io.mrawk.check;

import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.BuiltinCall;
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

/** Works out the text of expressions and print statements from the constants in a script. */
final class Texts {
  private static final Map<String, String> DEFAULTS = Map.of("FS", " ", "OFS", " ", "ORS", "\n");

  /** Stops a few lines of {@code b = a a} from filling the heap. */
  private static final int LONGEST_VALUE = 4096;

  private final Variables variables;
  private final Map<String, String> given;
  private final Map<String, Optional<String>> values = new HashMap<>();

  Texts(Variables variables, Map<String, String> given) {
    this.variables = variables;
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
    } else if (bare instanceof Expression.Variable variable && variables.of(variable).global) {
      return global(variable.name()).map(Template::of).orElse(Template.unknown(bare));
    }
    return Template.unknown(bare);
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

  /** What a statement writes, unless that is the record or its separators or format are unknown. */
  Optional<Template> printed(Statement.Print print) {
    if (print.formatted()) {
      return formatted(print.arguments());
    }
    List<Template> parts = new ArrayList<>();
    for (int i = 0; i < print.arguments().size(); i++) {
      Optional<String> after = global(i + 1 < print.arguments().size() ? "OFS" : "ORS");
      if (after.isEmpty()) {
        return Optional.empty();
      }
      parts.add(of(print.arguments().get(i)));
      parts.add(Template.of(after.get()));
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(Template.join(parts));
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
