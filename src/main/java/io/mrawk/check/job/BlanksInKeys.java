package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Concatenation;
import io.mrawk.syntax.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A reducer that splits its lines at blanks, in a job whose mapper can put blanks in a key. */
public final class BlanksInKeys extends ScriptRule {
  private static final String CODE = "AWK3013";

  @Override
  protected void check() {
    Phase role = subject.options.role();
    if (subject.job != null
        && role != null
        && role != Phase.MAP
        && subject.job.shufflesText()
        && !subject.keys.ofRows()
        && subject.keys.combinerInput().equals("\t")
        && splitsAtBlanks()
        && subject.task(Phase.MAP).filter(this::printsBlanks).isPresent()) {
      String message =
          "the mapper's keys can hold blanks, and this "
              + role.role()
              + " splits its fields at them";
      find(Expression.Field.class)
          .filter(field -> field.fieldNumber() > 0)
          .findFirst()
          .ifPresent(field -> warn(field, CODE, message, "set FS = \"\\t\" in BEGIN"));
    }
  }

  private boolean splitsAtBlanks() {
    return Stream.of(Option.CSV, Option.JSONL).noneMatch(subject::runsWith)
        && Stream.of("INPUTMODE", "FPAT", "FIELDWIDTHS").noneMatch(subject::sets)
        && texts.globalIs("FS", " ");
  }

  private boolean printsBlanks(CheckedScript mapper) {
    for (PrintedLine line : PrintedLine.printedBy(mapper)) {
      List<TextTemplate> fields = line.text().split(mapper.keys.separator());
      // A reducer that reads more fields than the line has means to take the key apart.
      if (fields.size() > 1 && subject.highestField() <= fields.size()) {
        for (TextTemplate key : fields.subList(0, Math.min(mapper.keys.fields(), fields.size()))) {
          if ((!key.holes().isEmpty() && key.text().strip().contains(" "))
              || key.holes().stream()
                  .anyMatch(hole -> mayHoldBlank(hole, mapper, new HashSet<>()))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean mayHoldBlank(Expression value, CheckedScript mapper, Set<Span> seen) {
    List<Expression> origins = mapper.origins(value).toList();
    return origins.stream().noneMatch(origin -> origin.isCallOf(Builtin.GSUB))
        && origins.stream()
            .anyMatch(
                origin -> seen.add(origin.span()) && originMayHoldBlank(origin, mapper, seen));
  }

  private static boolean originMayHoldBlank(
      Expression origin, CheckedScript mapper, Set<Span> seen) {
    if (origin instanceof Expression.Field field) {
      // A mapper that takes fields at blanks has input whose first field holds none.
      return !isCleaned(field, mapper)
          && ((field.fieldNumber() == 0 && mapper.highestField() == 0)
              || mapper.runsWith(Option.CSV)
              || mapper.texts.global("FS").filter(BlanksInKeys::keepsBlanks).isPresent());
    } else if (origin.isCallOf(Builtin.SPLIT)) {
      return origin.operands().size() > 2
          && mapper.texts.isConstant(origin.operands().get(2), BlanksInKeys::keepsBlanks)
          && mayHoldBlank(origin.operands().get(0), mapper, seen);
    }
    boolean keepsText =
        origin instanceof Concatenation || origin.isCallOf(Builtin.TOLOWER, Builtin.TOUPPER);
    return keepsText
        && origin.operands().stream().anyMatch(part -> mayHoldBlank(part, mapper, seen));
  }

  /** Whether a gsub, which may be there to remove the blanks, changes the field or the record. */
  private static boolean isCleaned(Expression.Field field, CheckedScript mapper) {
    return mapper
        .callsOf(Builtin.GSUB)
        .map(Expression::operands)
        .map(arguments -> arguments.size() < 3 ? "$0" : arguments.get(2).text())
        .anyMatch(target -> target.equals("$0") || target.equals(field.text()));
  }

  /** A longer separator is a regex, which may match blanks too. */
  private static boolean keepsBlanks(String separator) {
    return separator.equals("\\t") || (separator.length() == 1 && !separator.equals(" "));
  }
}
