package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.HiddenSeparators;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.job.StreamingJob;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A mapper's line that will not split into the key that the job expects. */
public final class MapperOutput extends ScriptRule {
  private static final String WRONG_SEPARATOR = "AWK3005";
  private static final String TOO_FEW_FIELDS = "AWK3006";
  private static final String DELIMITED = "AWK3017";
  private static final List<String> DELIMITERS = List.of(",", ";", "|");

  @Override
  protected void check() {
    JobCommandLine job = subject.job;
    if (!subject.plays(Phase.MAP) || (job != null && !job.shufflesText())) {
      return;
    }
    String separator = subject.keys.separator();
    // With uniq for a reducer, the whole line is meant as the key. A row is its own value.
    checkLines(separator, !subject.keys.ofRows() && (job == null || !job.reducesWith("uniq")));
    if (separator.equals("\t") && texts.globalIs("FS", "\t")) {
      String message =
          "assigning to a field turns the record's tabs into spaces, so all of it becomes the key";
      String help = "set OFS = \"\\t\" in BEGIN";
      PrintedLine.respacedBy(subject).ifPresent(each -> warn(each, WRONG_SEPARATOR, message, help));
    }
  }

  private void checkLines(String separator, boolean hasValues) {
    int keyFields = subject.keys.fields();
    boolean inFields = !separator.equals("\t") && !texts.globalIs("FS", separator);

    for (PrintedLine line : PrintedLine.printedBy(subject)) {
      int fields = line.text().split(separator).size();
      // Under --csv-output, print quotes a field that holds the separator.
      boolean quotes = subject.keys.ofRows() && !line.print().formatted();
      boolean allKey =
          fields == 1
              && hasValues
              && !HiddenSeparators.mayHide(
                  subject, withoutCarriedRecord(line.text()), separator, inFields);
      Optional<String> delimiter = allKey ? delimiter(line) : Optional.empty();
      if (allKey && isSpaced(line)) {
        reportSpaced(line.print(), separator);
      } else if (delimiter.isPresent()) {
        String help =
            "put " + shown(separator) + " after the key, or set " + StreamingJob.MAP_SEPARATOR;
        warn(line.print(), DELIMITED, allKey(Excerpt.quote(delimiter.get()), separator), help);
      } else if (fields < keyFields
          && !HiddenSeparators.mayHide(subject, line.text(), separator, inFields && !quotes)) {
        String has = "this line has " + fields + (fields == 1 ? " field" : " fields");
        String help = "print every field of the key, or lower stream.num.map.output.key.fields";
        warn(line.print(), TOO_FEW_FIELDS, has + ", but the job's key has " + keyFields, help);
      }
    }
  }

  /** The delimiter in a line, such as a comma, if the reducer expects a value after it. */
  private Optional<String> delimiter(PrintedLine line) {
    JobCommandLine job = subject.job;
    return DELIMITERS.stream()
        .filter(each -> !line.text().holes().isEmpty() && line.text().literal().contains(each))
        .findFirst()
        .filter(
            each -> job == null || (!job.keyFieldSeparator().equals(each) && takesLinesApart(job)));
  }

  /** Without a reducer the job only sorts. */
  private boolean takesLinesApart(JobCommandLine job) {
    return job.option("reducer").isPresent()
        && !job.reducesWith("cat")
        && subject.task(Phase.REDUCE).map(MapperOutput::readsSeveralFields).orElse(true);
  }

  /** A reducer that reads one field counts whole lines. */
  private static boolean readsSeveralFields(CheckedScript reducer) {
    return reducer.highestField() > 1
        || reducer.callsOf(Builtin.SPLIT).findAny().isPresent()
        || reducer.runsWith(Option.CSV)
        || reducer.texts.global("FS").filter(DELIMITERS::contains).isPresent();
  }

  private static String allKey(String found, String separator) {
    return "this line has %s where the job splits on %s, so all of it becomes the key"
        .formatted(found, shown(separator));
  }

  private static String shown(String separator) {
    return separator.equals("\t") ? "a tab" : Excerpt.quote(separator);
  }

  /** A line that is joined by hand and ends in a word is a sentence, and no key with its value. */
  private static boolean isSpaced(PrintedLine line) {
    String text = line.text().text().strip();
    return !line.text().holes().isEmpty()
        && text.contains(" ")
        && (line.print().arguments().size() > 1 || !text.matches("(?s).* \\p{L}+"));
  }

  /** In {@code print key, $0} the record is the value, whatever separators it has. */
  private static TextTemplate withoutCarriedRecord(TextTemplate line) {
    return TextTemplate.join(
        IntStream.range(0, line.holes().size())
            .filter(i -> i == 0 || line.holes().get(i).fieldNumber() != 0)
            .mapToObj(i -> TextTemplate.unknown(line.holes().get(i)))
            .toList());
  }

  private void reportSpaced(Statement.Print print, String separator) {
    List<Expression> values = print.arguments();
    String written = "\"" + (separator.equals("\t") ? "\\t" : separator) + "\"";
    boolean usesOfs = !print.formatted() && values.size() > 1;
    String message = allKey("a space", separator);
    String help =
        usesOfs ? "set OFS = " + written + " in BEGIN" : "put " + written + " after the key";
    if (usesOfs
        && separator.equals("\t")
        && bindsTightly(values.get(0))
        && bindsTightly(values.get(1))) {
      Span comma = values.get(0).span().gapBefore(values.get(1).span());
      warn(print, WRONG_SEPARATOR, message, help, comma, " " + written + " ");
    } else {
      warn(print, WRONG_SEPARATOR, message, help);
    }
  }

  /** Whether concatenating it leaves its meaning alone. */
  private static boolean bindsTightly(Expression operand) {
    return operand.isAssignable() || operand.isLiteral();
  }
}
