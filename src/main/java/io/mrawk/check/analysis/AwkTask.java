package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.List;
import java.util.Optional;

/** A job's mapper, combiner or reducer that is awk, for the rules that look past one script. */
public record AwkTask(CommandLine arguments, CheckedScript script) {
  private static final String UNREAD_INPUT = "AWK3014";

  /** Whether its fields end at blanks, as they do by default. */
  public boolean splitsAtBlanks() {
    return !arguments.has(Option.CSV)
        && !arguments.has(Option.JSONL)
        && !script.sets("INPUTMODE")
        && !script.sets("FPAT")
        && !script.sets("FIELDWIDTHS")
        && script.texts.globalIs("FS", " ");
  }

  /** The highest field that it names by a constant, or 0. */
  public int highestField() {
    return script.nodes.stream(Field.class).mapToInt(Expression::fieldNumber).reduce(0, Math::max);
  }

  /** Whether it may read anything but the task's input as its main input. */
  public boolean mayReadFiles() {
    return script.facts.sees(SpecialVariable.ARGV)
        || !arguments.fileOperands().stream().allMatch(ScriptFacts::isStandardInput);
  }

  /** Awk reads standard input only if it has no file operand, or one that stands for that input. */
  public Optional<Problem> unreadInput(Span command) {
    List<String> files = arguments.fileOperands();
    boolean readsInput =
        files.isEmpty()
            || files.stream().anyMatch(ScriptFacts::isStandardInput)
            || script.facts.sees(SpecialVariable.ARGV)
            || script.facts.sees(SpecialVariable.ARGC)
            || script
                .sources()
                .flatMap(source -> script.texts.constant(source.name()).stream())
                .anyMatch(ScriptFacts::isStandardInput);
    if (readsInput || !script.facts.hasInputRules()) {
      return Optional.empty();
    }
    String message = "awk reads " + Excerpt.quote(files.get(0)) + " in place of the task's input";
    String help = "add the operand - after it, which stands for the task's input";
    return Optional.of(Problem.warning(command, UNREAD_INPUT, message, help));
  }
}
