package io.mrawk.check.job;

import io.mrawk.check.analysis.AwkTask;
import io.mrawk.check.analysis.HiddenSeparators;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Problem;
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
    checkLines(separator);
    if (separator.equals("\t") && subject.texts.globalIs("FS", "\t")) {
      PrintedLine.respacedBy(subject).ifPresent(this::reportRespaced);
    }
  }

  private void checkLines(String separator) {
    JobCommandLine job = subject.job;
    int keyFields = subject.keys.fields();
    boolean inFields = !separator.equals("\t") && !subject.texts.globalIs("FS", separator);
    // With uniq for a reducer, the whole line is meant as the key. A row is its own value.
    boolean hasValues = !subject.keys.ofRows() && (job == null || !job.reducesWith("uniq"));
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
        report.accept(spaced(line.print(), separator));
      } else if (delimiter.isPresent()) {
        reportDelimited(line.print(), delimiter.get(), separator);
      } else if (fields < keyFields
          && !HiddenSeparators.mayHide(subject, line.text(), separator, inFields && !quotes)) {
        reportTooShort(line.print(), fields, keyFields);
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
  private static boolean readsSeveralFields(AwkTask reducer) {
    return reducer.highestField() > 1
        || reducer.script().callsOf(Builtin.SPLIT).findAny().isPresent()
        || reducer.arguments().has(Option.CSV)
        || reducer.script().texts.global("FS").filter(DELIMITERS::contains).isPresent();
  }

  private void reportDelimited(Statement.Print print, String delimiter, String separator) {

    warn(
        print.span(),
        DELIMITED,
        allKey(Excerpt.quote(delimiter), separator),
        "put %s after the key, or set stream.map.output.field.separator"
            .formatted(shown(separator)));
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

  private void reportRespaced(Assignment assignment) {
    warn(
        assignment.span(),
        WRONG_SEPARATOR,
        "assigning to a field turns the record's tabs into spaces, so all of it becomes the key",
        "set OFS = \"\\t\" in BEGIN");
  }

  private static Problem spaced(Statement.Print print, String separator) {
    boolean tab = separator.equals("\t");
    String written = tab ? "\"\\t\"" : "\"" + separator + "\"";
    boolean usesOfs = !print.formatted() && print.arguments().size() > 1;
    Problem problem =
        Problem.warning(
            print.span(),
            WRONG_SEPARATOR,
            allKey("a space", separator),
            usesOfs ? "set OFS = " + written + " in BEGIN" : "put " + written + " after the key");
    if (!usesOfs || !tab) {
      return problem;
    }
    Span key = print.arguments().get(0).span();
    Expression value = print.arguments().get(1);
    boolean tight = print.arguments().subList(0, 2).stream().allMatch(MapperOutput::bindsTightly);
    Span comma = key.gapBefore(value.span());
    return tight ? problem.withFix(comma, " " + written + " ") : problem;
  }

  /** Whether concatenating it leaves its meaning alone. */
  private static boolean bindsTightly(Expression operand) {
    return operand.isAssignable() || operand.isLiteral();
  }

  private void reportTooShort(Statement.Print print, int fields, int keyFields) {
    warn(
        print.span(),
        TOO_FEW_FIELDS,
        "this line has %d %s, but the job's key has %d"
            .formatted(fields, fields == 1 ? "field" : "fields", keyFields),
        "print every field of the key, or lower stream.num.map.output.key.fields");
  }
}
