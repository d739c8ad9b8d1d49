package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.IndirectCall;
import io.mrawk.syntax.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Says whether a value may hold a separator, and so stand for more than one field. */
public final class HiddenSeparators {
  private static final Set<String> PLAIN = Set.of("NR", "FNR", "NF");
  private static final Set<String> NAMES = Set.of("FILENAME", "ENVIRON");

  private final CheckedScript subject;
  private final String separator;
  private final boolean inFields;
  private final Set<Span> seen = new HashSet<>();

  private HiddenSeparators(CheckedScript subject, String separator, boolean inFields) {
    this.subject = subject;
    this.separator = separator;
    this.inFields = inFields;
  }

  /**
   * False only where the separator is known to be absent from every unknown part.
   *
   * @param inFields whether a field of the input is likely to hold it
   */
  public static boolean mayHide(
      CheckedScript subject, TextTemplate text, String separator, boolean inFields) {
    return text.holes().stream()
        .anyMatch(new HiddenSeparators(subject, separator, inFields)::mayHold);
  }

  private boolean mayHold(Expression value) {
    return seen.size() > CheckedScript.MOST_STEPS
        || subject
            .origins(value)
            .anyMatch(origin -> seen.add(origin.span()) && originMayHold(origin));
  }

  private boolean originMayHold(Expression origin) {
    if (origin instanceof Expression.StringLiteral string) {
      return string.value().toString().contains(separator);
    } else if (origin instanceof Expression.Field field) {
      return inFields || field.fieldNumber() == 0;
    } else if (origin instanceof Expression.Concatenation joined) {
      return joined.parts().stream().anyMatch(this::mayHold);
    } else if (origin instanceof Expression.BuiltinCall call) {
      return callMayHold(call);
    } else if (origin instanceof Expression.Variable variable) {
      return !PLAIN.contains(variable.name())
          && !(NAMES.contains(variable.name()) && separator.equals("\t"))
          && subject.texts.constant(variable).map(text -> text.contains(separator)).orElse(true);
    }
    return origin instanceof Call || origin instanceof IndirectCall || origin instanceof Getline;
  }

  private boolean callMayHold(Expression.BuiltinCall call) {
    List<Expression> arguments = call.arguments();
    return switch (call.function()) {
      case SUB, GSUB -> arguments.size() < 2 || mayHold(arguments.get(1));
      case SPLIT, PATSPLIT -> inFields;
      // A slice of the record with a length of its own is a column.
      case SUBSTR ->
          (arguments.size() == 3 && arguments.get(0).fieldNumber() == 0)
              ? inFields
              : arguments.isEmpty() || mayHold(arguments.get(0));
      case MATCH -> arguments.size() > 2;
      case SPRINTF, GENSUB, STRFTIME, DCGETTEXT, DCNGETTEXT -> true;
      case TOLOWER, TOUPPER -> arguments.isEmpty() || mayHold(arguments.get(0));
      default -> false;
    };
  }
}
