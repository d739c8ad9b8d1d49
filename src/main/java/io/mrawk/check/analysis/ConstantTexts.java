package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Sign;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.text.Conversion;
import io.mrawk.text.LimitException;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out the text of expressions and print statements from the constants in a script. */
public final class ConstantTexts {
  private static final Map<String, String> DEFAULTS = Map.of("FS", " ", "OFS", " ", "ORS", "\n");

  /** Stops a few lines of {@code b = a a} from filling the heap. */
  private static final int LONGEST_VALUE = 4096;

  /** The most calls of one function whose arguments are tried for its parameters. */
  private static final int MOST_CALLS = 20;

  private final ScriptVariables variables;
  private final ScriptFacts facts;
  private final Map<String, String> given;
  private final Map<String, Optional<String>> values = new HashMap<>();
  private final Map<ScriptVariable, Optional<TextTemplate>> shapes = new HashMap<>();

  /** The call whose arguments stand for its function's parameters. */
  private @Nullable Call site;

  ConstantTexts(ScriptVariables variables, ScriptFacts facts, Map<String, String> given) {
    this.variables = variables;
    this.facts = facts;
    this.given = given;
  }

  public Optional<String> constant(Expression expression) {
    TextTemplate template = of(expression);
    return template.holes().isEmpty() ? Optional.of(template.text()) : Optional.empty();
  }

  /** Whether an expression is a constant whose text passes a test. */
  public boolean isConstant(Expression expression, Predicate<String> test) {
    return constant(expression).filter(test).isPresent();
  }

  /** Whether a global variable only ever has one value, and that is among these. */
  public boolean globalIs(String name, String... texts) {
    return global(name).filter(List.of(texts)::contains).isPresent();
  }

  /** The value of a global variable that is only ever given one. */
  public Optional<String> global(String name) {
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
    for (VariableUse write : variables.writesTo(name)) {
      Expression value = write.action() == VariableUse.Action.ASSIGN ? write.value() : null;
      seen.add(value == null ? Optional.empty() : constant(value));
    }
    if (seen.isEmpty()) {
      return Optional.ofNullable(DEFAULTS.get(name));
    }
    return seen.size() == 1 ? seen.iterator().next() : Optional.empty();
  }

  public TextTemplate of(Expression expression) {
    Expression bare = expression.bare();
    if (bare instanceof Expression.StringLiteral string) {
      return TextTemplate.of(string.value().toString());
    } else if (bare instanceof Expression.NumberLiteral number) {
      boolean whole = number.value() == (long) number.value();
      return TextTemplate.of(whole ? Long.toString((long) number.value()) : number.text());
    } else if (bare instanceof Expression.Concatenation joined) {
      return TextTemplate.join(joined.parts().stream().map(this::of).toList());
    } else if (bare instanceof Expression.Assignment assignment) {
      return of(assignment.value());
    } else if (bare.isCallOf(Builtin.SPRINTF)) {
      return formatted(bare.operands()).orElse(TextTemplate.unknown(bare));
    } else if (bare.isCallOf(Builtin.STRFTIME)) {
      return time(bare);
    } else if (bare instanceof Expression.Variable mention) {
      return valueOf(variables.of(mention)).orElse(TextTemplate.unknown(bare));
    }
    return TextTemplate.unknown(bare);
  }

  private Optional<TextTemplate> valueOf(ScriptVariable variable) {
    Call call = site;
    site = null;
    Optional<TextTemplate> text;
    if (call != null && isPassedBy(call, variable)) {
      text = Optional.of(of(call.arguments().get(variable.position)));
    } else {
      Optional<String> value = variable.global ? global(variable.name) : Optional.empty();
      text = value.map(TextTemplate::of).or(() -> shape(variable));
    }
    site = call;
    return text;
  }

  private static boolean isPassedBy(Call call, ScriptVariable variable) {
    return variable.owner != null
        && variable.owner.name().text().equals(call.function().text())
        && variable.position < call.arguments().size()
        && variable.writes().isEmpty();
  }

  /** What is known of a variable that gets its value in one place, as from {@code $1 " " $2}. */
  private Optional<TextTemplate> shape(ScriptVariable variable) {
    Optional<TextTemplate> shape = shapes.putIfAbsent(variable, Optional.empty());
    if (shape == null) {
      shape =
          onlySource(variable).map(this::of).filter(all -> all.text().length() <= LONGEST_VALUE);
      shapes.put(variable, shape);
    }
    return shape;
  }

  private Optional<Expression> onlySource(ScriptVariable variable) {
    List<VariableUse> writes = variable.writes();
    boolean setFirst =
        variable.global
            ? !given.containsKey(variable.name) && !variable.isSpecial()
            : variable.uses.get(0).writes();
    return setFirst && writes.size() == 1 && writes.get(0).action() == VariableUse.Action.ASSIGN
        ? Optional.ofNullable(writes.get(0).value())
        : Optional.empty();
  }

  /** The texts of an expression: one for each call, if it uses its function's parameters. */
  public List<TextTemplate> variants(Expression expression) {
    return forEachCall(expression, () -> Optional.of(of(expression)));
  }

  /**
   * What a statement writes, as {@link #variants}. Nothing if that is the record, or its separators
   * or format are unknown.
   */
  public List<TextTemplate> printed(Statement.Print print) {
    if (print.formatted()) {
      return forEachCall(print, () -> formatted(print.arguments()));
    }
    List<Expression> values = print.arguments();
    Optional<String> between = values.size() > 1 ? global("OFS") : Optional.of("");
    Optional<String> end = global("ORS");
    return values.isEmpty() || between.isEmpty() || end.isEmpty()
        ? List.of()
        : forEachCall(print, () -> Optional.of(joined(values, between.get(), end.get())));
  }

  private List<TextTemplate> forEachCall(SyntaxNode code, Supplier<Optional<TextTemplate>> text) {
    List<Call> sites =
        code.find(Expression.Variable.class)
            .map(variables::of)
            .filter(variable -> !variable.global)
            .findFirst()
            .map(local -> local.callsOfOwner(facts))
            .orElse(List.of());
    if (sites.isEmpty()) {
      return text.get().stream().toList();
    }
    List<TextTemplate> texts = new ArrayList<>();
    for (Call call : sites.subList(0, Math.min(sites.size(), MOST_CALLS))) {
      site = call;
      text.get().ifPresent(texts::add);
    }
    site = null;
    return texts;
  }

  private TextTemplate time(Expression call) {
    String format = call.operands().stream().findFirst().flatMap(this::constant).orElse("%c");
    String text = format.replace("%%", "?").replaceAll("%\\P{Alpha}*[EO]?.", TextTemplate.HOLE);
    return new TextTemplate(text, Collections.nCopies(TextTemplate.holesIn(text), call));
  }

  private TextTemplate joined(List<Expression> values, String between, String end) {
    List<TextTemplate> parts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      parts.add(of(values.get(i)));
      parts.add(TextTemplate.of(i + 1 < values.size() ? between : end));
    }
    return TextTemplate.join(parts);
  }

  private Optional<TextTemplate> formatted(List<Expression> arguments) {
    try {
      Optional<String> text = arguments.stream().findFirst().flatMap(this::constant);
      return text.map(Str::of)
          .map(PrintfFormat::parse)
          .filter(format -> format.fault() == null && format.argumentCount() < arguments.size())
          .map(format -> filled(format, arguments));
    } catch (LimitException tooWide) {
      return Optional.empty();
    }
  }

  private TextTemplate filled(PrintfFormat format, List<Expression> arguments) {
    List<TextTemplate> parts = new ArrayList<>();
    for (PrintfFormat.Piece piece : format.pieces()) {
      parts.add(TextTemplate.of(piece.literal().toString()));
      Conversion conversion = piece.conversion();
      if (conversion != null) {
        Expression argument = arguments.get(piece.argument() + 1);
        boolean number = !conversion.takesText() && !conversion.isCharacter();
        Expression shown = number ? new Sign(argument.span(), false, argument) : argument;
        parts.add(conversion.isPlainText() ? of(argument) : TextTemplate.unknown(shown));
      }
    }
    return TextTemplate.join(parts);
  }
}
