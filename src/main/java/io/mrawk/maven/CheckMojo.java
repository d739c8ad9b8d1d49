package io.mrawk.maven;

import io.mrawk.check.Checker;
import io.mrawk.check.Project;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.check.report.RulePages;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.codehaus.plexus.util.Scanner;
import org.sonatype.plexus.build.incremental.BuildContext;

/** {@code mrawk:check}. Maven sets the fields as src/main/maven-plugin/plugin.xml describes. */
public final class CheckMojo extends AbstractMojo {
  File sourceDirectory = new File("src");
  String[] includes = {"**/*.awk", "**/*.gawk"};
  String[] excludes = {};
  String[] ignore = {};
  boolean failOnWarning;
  boolean posix;
  boolean standalone;
  boolean skip;

  @SuppressWarnings("NullAway.Init")
  BuildContext context;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipping the check of awk scripts");
    } else if (!sourceDirectory.isDirectory()) {
      getLog().info("No awk scripts to check, as there is no directory " + sourceDirectory);
    } else if (!context.isIncremental()
        || !scripts(context.newScanner(sourceDirectory)).isEmpty()) {
      // A changed script may be included by any other, so all are checked.
      check(scripts(context.newScanner(sourceDirectory, true)));
    }
  }

  private List<File> scripts(Scanner scanner) {
    scanner.setIncludes(includes);
    scanner.setExcludes(excludes);
    scanner.scan();
    return Stream.of(scanner.getIncludedFiles())
        .sorted()
        .map(name -> new File(sourceDirectory, name))
        .toList();
  }

  private void check(List<File> scripts) throws MojoExecutionException, MojoFailureException {
    CheckOptions options = new CheckOptions(posix, standalone, null, ignoredCodes());
    // An excluded script still provides its functions, and an included one may have any name.
    Project project =
        new Project(
            Stream.concat(Stream.of(sourceDirectory), scripts.stream()).map(File::toPath).toList());
    List<Problem> found = new ArrayList<>();
    for (File script : scripts) {
      context.removeMessages(script);
      try {
        found.addAll(project.check(script.toPath(), options));
      } catch (IOException e) {
        throw new MojoExecutionException(e.getMessage(), e);
      }
    }
    List<Problem> problems = Checker.distinct(found);
    problems.forEach(this::report);
    long errors = problems.stream().filter(Problem::isError).count();
    String summary =
        "Checked %s: %s, %s"
            .formatted(
                counted(scripts.size(), "awk script"),
                counted(errors, "error"),
                counted(problems.size() - errors, "warning"));
    if (errors > 0 || (failOnWarning && !problems.isEmpty())) {
      throw new MojoFailureException(summary);
    }
    getLog().info(summary);
  }

  private Set<String> ignoredCodes() throws MojoExecutionException {
    for (String code : ignore) {
      if (!RulePages.codes().contains(code)) {
        throw new MojoExecutionException("<ignore> lists '" + code + "', which is no rule's code");
      }
    }
    return Set.copyOf(List.of(ignore));
  }

  private static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private void report(Problem problem) {
    // Maven's own build context only logs each message, in a form that IntelliJ does not link.
    if (!context.getClass().getSimpleName().equals("DefaultBuildContext")) {
      Span span = problem.span();
      context.addMessage(
          new File(span.source().name()),
          span.line(),
          span.column(),
          problem.message()
              + " ["
              + problem.code()
              + "]"
              + (problem.help() == null ? "" : "; " + problem.help()),
          problem.isError() ? BuildContext.SEVERITY_ERROR : BuildContext.SEVERITY_WARNING,
          null);
    }
    if (problem.isError()) {
      getLog().error(problem.render());
    } else {
      getLog().warn(RuleFaults.render(problem));
    }
  }
}
