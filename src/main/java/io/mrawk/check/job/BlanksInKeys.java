package io.mrawk.check.job;

import io.mrawk.check.analysis.AwkTask;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Concatenation;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A reducer that splits its lines at blanks, in a job whose mapper can put blanks in a key. */
public final class BlanksInKeys extends ScriptRule {
  private static final String CODE = "AWK3013";

  @Override
  protected void check() {
    Phase role = subject.options.role();
    if (subject.job == null
        || role == null
        || role == Phase.MAP
        || !subject.job.shufflesText()
        || subject.keys.ofRows()
        || !subject.keys.combinerInput().equals("\t")) {
      return;
    }
    Optional<AwkTask> reader = subject.task(role).filter(AwkTask::splitsAtBlanks);
    Optional<AwkTask> mapper = subject.task(Phase.MAP);
    if (reader.isPresent()
        && mapper.isPresent()
        && printsBlanks(mapper.get(), reader.get().highestField())) {
      String message =
          "the mapper's keys can hold blanks, and this "
              + role.role()
              + " splits its fields at them";
      subject.nodes.stream(Field.class)
          .filter(field -> field.fieldNumber() > 0)
          .findFirst()
          .ifPresent(field -> warn(field.span(), CODE, message, "set FS = \"\\t\" in BEGIN"));
    }
  }

  private static boolean printsBlanks(AwkTask mapper, int fieldsRead) {
    CheckedScript script = mapper.script();
    for (PrintedLine line : PrintedLine.printedBy(script)) {
      List<TextTemplate> fields = line.text().split(script.keys.separator());
      // A reducer that reads more fields than the line has means to take the key apart.
      if (fields.size() > 1 && fieldsRead <= fields.size()) {
        for (TextTemplate key : fields.subList(0, Math.min(script.keys.fields(), fields.size()))) {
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

  private static boolean mayHoldBlank(Expression value, AwkTask mapper, Set<Span> seen) {
    List<Expression> origins = ValueOrigins.of(value, mapper.script());
    return origins.stream().noneMatch(origin -> origin.isCallOf(Builtin.GSUB))
        && origins.stream()
            .anyMatch(
                origin -> seen.add(origin.span()) && originMayHoldBlank(origin, mapper, seen));
  }

  private static boolean originMayHoldBlank(Expression origin, AwkTask mapper, Set<Span> seen) {
    CheckedScript script = mapper.script();
    if (origin instanceof Field field) {
      // A mapper that takes fields at blanks has input whose first field holds none.
      return !isCleaned(field, script)
          && ((field.fieldNumber() == 0 && mapper.highestField() == 0)
              || mapper.arguments().has(Option.CSV)
              || script.texts.global("FS").filter(BlanksInKeys::keepsBlanks).isPresent());
    } else if (origin instanceof BuiltinCall call && call.function() == Builtin.SPLIT) {
      return call.arguments().size() > 2
          && script.texts.isConstant(call.arguments().get(2), BlanksInKeys::keepsBlanks)
          && mayHoldBlank(call.arguments().get(0), mapper, seen);
    }
    boolean keepsText =
        origin instanceof Concatenation || origin.isCallOf(Builtin.TOLOWER, Builtin.TOUPPER);
    return keepsText
        && origin.operands().stream().anyMatch(part -> mayHoldBlank(part, mapper, seen));
  }

  /** Whether a gsub, which may be there to remove the blanks, changes the field or the record. */
  private static boolean isCleaned(Field field, CheckedScript script) {
    return script
        .callsOf(Builtin.GSUB)
        .map(BuiltinCall::arguments)
        .map(arguments -> arguments.size() < 3 ? "$0" : arguments.get(2).text())
        .anyMatch(target -> target.equals("$0") || target.equals(field.text()));
  }

  /** A longer separator is a regex, which may match blanks too. */
  private static boolean keepsBlanks(String separator) {
    return separator.equals("\\t") || (separator.length() == 1 && !separator.equals(" "));
  }
}
