package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.SplitConstants;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.job.Phase;
import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.Increment;
import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A field that the input's format cannot have: a number under JSON, or a name under CSV with no
 * header. Input for which neither an option nor INPUTMODE names a format is not judged, since a
 * Parquet file has named columns without either.
 */
public final class InputFormat extends ScriptRule {
  private static final String CODE = "AWK1016";

  private static final String MODE = "INPUTMODE";

  /** One option may repair all the fields, so each message is given only at its first place. */
  private final Set<String> reported = new HashSet<>();

  @Override
  protected void check() {
    List<VariableUse> writes = variables.writesTo(MODE);
    for (VariableUse write : writes) {
      modeSetBy(write)
          .flatMap(InputFormat::objectionTo)
          .ifPresent(message -> error(write.node(), CODE, message, null));
    }
    if (subject.sets(MODE) || subject.runsWith(Option.CSV) || subject.runsWith(Option.JSONL)) {
      boolean mayDiffer = facts.sees(SpecialVariable.SYMTAB) || subject.sets("ARGV");
      if (!mayDiffer && inputs().noneMatch(name -> name.matches(".*\\.parquet(/.*)?"))) {
        followModes(writes);
      }
    }
  }

  /** Why a run refuses this value of INPUTMODE, if it does. */
  public static Optional<String> objectionTo(String mode) {
    try {
      Options.ofInputMode(mode.isEmpty() ? "text" : mode);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(MODE + " cannot be \"" + mode + "\": " + e.getMessage());
    }
  }

  private Optional<String> modeSetBy(VariableUse write) {
    return Optional.ofNullable(write.value()).flatMap(texts::constant);
  }

  /** The format is known only while each assignment is a statement of BEGIN that always runs. */
  private void followModes(List<VariableUse> writes) {
    CommandLine command = subject.options.command();
    String mode =
        CommandLine.parse(command.wordsBeforeOperands()).variables().getOrDefault(MODE, "");
    int followed = 0;
    for (Rule rule : subject.script.rules(Rule.Kind.BEGIN)) {
      for (Statement statement : rule.body().statements()) {
        List<VariableUse> reached = usesReached(statement).filter(writes::contains).toList();
        if (!reached.isEmpty()) {
          Optional<String> next = modeSetBy(reached.get(0));
          if (next.isEmpty() || statement.span().start() != reached.get(0).span().start()) {
            return;
          }
          mode = next.get();
          followed++;
        } else if (reached(statement, Getline.class).anyMatch(each -> each.target() == null)) {
          checkCode(List.of(statement), List.of(mode));
        }
      }
    }
    List<String> modes = new ArrayList<>();
    for (String operand : command.operands()) {
      if (operand.startsWith(MODE + "=")) {
        mode = operand.substring(MODE.length() + 1);
      } else if (command.fileOperands().contains(operand)) {
        modes.add(mode);
      }
    }
    modes.add(mode);
    if (followed == writes.size()) {
      checkCode(
          Tree.join(subject.script.rules(Rule.Kind.MAIN), subject.script.rules(Rule.Kind.END)),
          modes);
    }
  }

  /** {@code modes} are the values that INPUTMODE may have had when the record's file was opened. */
  private void checkCode(List<SyntaxNode> code, List<String> modes) {
    if (modes.stream().anyMatch(mode -> objectionTo(mode).isPresent())) {
      return;
    }
    Options given = subject.options.command().options;
    List<Options> formats =
        modes.stream().map(mode -> mode.isEmpty() ? given : Options.ofInputMode(mode)).toList();
    if (formats.stream().allMatch(format -> format.has(Option.JSONL))) {
      SplitConstants.runUnderAnySetting(code, subject).forEach(this::checkJson);
    } else if (formats.stream()
        .allMatch(format -> format.has(Option.CSV) && !format.has(Option.HEADER))) {
      String help = modes.contains("") ? "add --header" : "add the word header to " + MODE;
      SplitConstants.runUnderAnySetting(code, subject).forEach(each -> checkCsv(each, help));
    }
  }

  private void checkJson(Expression each) {
    if (each.isVariable("NF") || (each instanceof Field field && isNumbered(field))) {
      String help = "name a value, as in $\"user\", or read plain text after INPUTMODE=text";
      errorOnce(each, "the input is JSON, so a record has no NF or numbered fields", help);
    } else if (each.assigned() instanceof Field field && nameOf(field).isPresent()) {
      String help = "use from_json($0, record), change that array, and print to_json(record)";
      errorOnce(field, "the input is JSON, so a value cannot be assigned to", help);
    }
  }

  /** Whether its index is a constant number, or a counter. */
  private boolean isNumbered(Field field) {
    List<Expression> origins = origins(field.index()).toList();
    return field.index().bare() instanceof NumberLiteral number
        ? number.value() >= 1
        : origins.stream().anyMatch(Increment.class::isInstance)
            && origins.stream()
                .allMatch(each -> each instanceof Increment || each instanceof NumberLiteral);
  }

  /** Where the command line is out of sight, -v may replace the value of a variable. */
  private Optional<String> nameOf(Field field) {
    return texts
        .constant(field.index())
        .filter(name -> subject.isWholeProgram() || !field.index().has(Expression.Variable.class))
        .filter(name -> !name.matches("\\s*([-+]?[\\d.]+([eE][-+]?\\d+)?)?\\s*"));
  }

  /** A folder such as {@code dt=2026-03-01} gives a column by name to a file with no header. */
  private void checkCsv(Expression each, String help) {
    String name = each instanceof Field field ? nameOf(field).orElse(null) : null;
    if (name == null
        || subject.directives.external.contains(name)
        || subject.runsWith(Option.RECURSIVE)) {
      return;
    }
    String message = "this names a column, but the input is CSV with no header";
    JobCommandLine job = subject.job;
    if (job != null
        ? inputs().noneMatch(input -> job.mayGiveColumn(input, name))
        : readsShuffle()) {
      errorOnce(each, message, help);
    } else if (job == null && subject.highestField() == 0) {
      // A script that also takes fields by number probably knows that it has no header.
      String otherwise =
          "; if a folder gives the column, add the comment '# mrawk: external " + name + "'";
      errorOnce(each, message, help + otherwise);
    }
  }

  private boolean readsShuffle() {
    return subject.plays(Phase.COMBINE, Phase.REDUCE);
  }

  /** The files and folders that the script is known to read. */
  private Stream<String> inputs() {
    List<String> names = new ArrayList<>(subject.options.command().fileOperands());
    names.addAll(subject.job == null || readsShuffle() ? List.of() : subject.job.inputs());
    subject.sources().forEach(from -> texts.constant(from.name()).ifPresent(names::add));
    return names.stream();
  }

  private void errorOnce(Expression place, String message, String help) {
    if (reported.add(message)) {
      error(place, CODE, message, help);
    }
  }
}
