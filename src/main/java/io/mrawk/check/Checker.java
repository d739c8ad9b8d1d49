package io.mrawk.check;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.Surroundings;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.Directives;
import io.mrawk.check.job.BlanksInKeys;
import io.mrawk.check.job.CombinerKey;
import io.mrawk.check.job.DiscardedFile;
import io.mrawk.check.job.HeaderSkip;
import io.mrawk.check.job.InputFileName;
import io.mrawk.check.job.LastGroup;
import io.mrawk.check.job.MapperOutput;
import io.mrawk.check.job.NumericKeys;
import io.mrawk.check.job.PartialSums;
import io.mrawk.check.job.ReporterLine;
import io.mrawk.check.job.UnshippedFile;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.check.rule.AssignmentAsCondition;
import io.mrawk.check.rule.EndlessGetline;
import io.mrawk.check.rule.FormatArguments;
import io.mrawk.check.rule.GawkExtension;
import io.mrawk.check.rule.InputFormat;
import io.mrawk.check.rule.MissingLocal;
import io.mrawk.check.rule.NeverAssigned;
import io.mrawk.check.rule.ScalarOrArray;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.check.rule.UnreachableCode;
import io.mrawk.check.rule.WrongCall;
import io.mrawk.check.rule.WrongRegex;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.parser.ScriptParser;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Runs the rules over one script, for a {@link Project} or a {@link JobChecker}. */
public final class Checker {
  public static final List<Supplier<ScriptRule>> RULES =
      List.of(
          WrongCall::new,
          ScalarOrArray::new,
          FormatArguments::new,
          WrongRegex::new,
          NeverAssigned::new,
          MissingLocal::new,
          UnreachableCode::new,
          EndlessGetline::new,
          AssignmentAsCondition::new,
          ReporterLine::new,
          GawkExtension::new,
          InputFormat::new,
          MapperOutput::new,
          HeaderSkip::new,
          LastGroup::new,
          NumericKeys::new,
          CombinerKey::new,
          UnshippedFile::new,
          PartialSums::new,
          BlanksInKeys::new,
          InputFileName::new,
          DiscardedFile::new);

  /** Errors that can be trusted when the parser has dropped part of the script. */
  private static final Set<String> SELF_CONTAINED =
      Set.of(
          ErrorCodes.BAD_REGEX,
          ErrorCodes.BUILTIN_ARGUMENTS,
          ErrorCodes.DUPLICATE_CASE,
          ErrorCodes.DIVISION_BY_ZERO);

  private Checker() {}

  /** Drops the repeats that come of a file that several scripts include, or several tasks run. */
  public static List<Problem> distinct(List<Problem> problems) {
    Set<String> seen = new HashSet<>();
    return problems.stream().filter(each -> seen.add(each.headline())).toList();
  }

  /** Gawk's dialect comes first even for POSIX, as it can name each extension that is used. */
  static ScriptFacts parse(List<SourceFile> sources, Includes includes, CheckOptions options) {
    boolean isMawk = options.command().has(Option.MAWK);
    Parsed parsed = ScriptParser.parse(sources, includes, isMawk ? Language.MAWK : Language.GAWK);
    if (options.posix() && !isMawk && !parsed.problems().isEmpty()) {
      Parsed strict = ScriptParser.parse(sources, includes, Language.POSIX);
      parsed = strict.problems().size() < parsed.problems().size() ? strict : parsed;
    }
    return new ScriptFacts(parsed);
  }

  static List<Problem> problems(
      ScriptFacts facts,
      CheckOptions options,
      Surroundings outside,
      List<Supplier<ScriptRule>> rules) {
    Parsed parsed = facts.parsed();
    List<SourceFile> sources = parsed.given();
    List<Problem> found = new ArrayList<>(parsed.problems());
    RuleFaults faults = new RuleFaults(sources.get(0), found::add);
    Directives directives = new Directives();
    faults.run("reading the comments", () -> directives.read(parsed.comments()));
    List<Problem> refusals = facts.names().problems();
    if (parsed.problems().isEmpty()) {
      found.addAll(refusals);
      faults.run(
          "analysing the script",
          () -> {
            CheckedScript subject = new CheckedScript(facts, options, directives, outside);
            for (Supplier<ScriptRule> kind : rules) {
              ScriptRule rule = kind.get();
              String name = "the rule " + rule.getClass().getSimpleName();
              faults.run(name, () -> rule.run(subject, each -> found.add(requireInSource(each))));
            }
          });
    } else {
      refusals.stream().filter(each -> SELF_CONTAINED.contains(each.code())).forEach(found::add);
    }
    found.addAll(directives.mistakes);
    Comparator<Span> byFile = Comparator.comparingInt(at -> parsed.sources().indexOf(at.source()));
    // An included file's warnings belong to the check of that file.
    return found.stream()
        .filter(each -> each.isError() || sources.contains(each.span().source()))
        .filter(each -> !options.ignored().contains(each.code()) && !directives.silences(each))
        .distinct()
        .sorted(Comparator.comparing(Problem::span, byFile.thenComparingInt(Span::start)))
        .toList();
  }

  /** A bad place would otherwise fail later, where the whole report is printed. */
  private static Problem requireInSource(Problem problem) {
    Span span = problem.span();
    if (span.start() < 0
        || span.start() > span.end()
        || span.end() > span.source().text().length()) {
      throw new IllegalArgumentException("its finding has no place in the script");
    }
    return problem;
  }
}
