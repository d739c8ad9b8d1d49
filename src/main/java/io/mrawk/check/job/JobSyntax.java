package io.mrawk.check.job;

import static io.mrawk.job.StreamingJob.GENERIC_OPTIONS;

import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.input.JobCommandLine.JobOption;
import io.mrawk.check.report.Spelling;
import io.mrawk.job.Shorthands;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways of writing a Streaming command line that stop the job from starting. */
public final class JobSyntax {
  private static final String CODE = "AWK1015";

  private static final List<String> STREAMING =
      List.of(
          ("input output mapper combiner reducer file dfs additionalconfspec inputformat"
                  + " outputformat partitioner numReduceTasks inputreader mapdebug reducedebug"
                  + " jobconf cmdenv cacheFile cacheArchive io program")
              .split(" "));

  private static final List<String> OTHERS =
      Stream.concat(GENERIC_OPTIONS.stream(), Shorthands.NAMES.stream()).toList();

  private JobSyntax() {}

  public static List<Problem> check(JobCommandLine job) {
    List<Problem> problems = new ArrayList<>();
    boolean pastGeneric = false;
    for (JobOption option : job.options) {
      String name = option.name();
      if (STREAMING.contains(name)) {
        pastGeneric = true;
      } else if (GENERIC_OPTIONS.contains(name) && pastGeneric) {
        String message = "-" + name + " must come before Streaming's own options";
        problems.add(error(option.span(), message, "move it to the front"));
      } else if (name.equals("D") && !option.value().matches("(?s)[^=\\s]+=.*")) {
        problems.add(error(option.span(), "-D needs name=value", "leave no space around the '='"));
      } else if (!name.isEmpty() && !OTHERS.contains(name)) {
        String help =
            Spelling.nearest(name, Stream.concat(STREAMING.stream(), OTHERS.stream()).toList())
                .map(meant -> "did you mean -" + meant + "?")
                .orElse(null);
        problems.add(
            error(option.span(), "Streaming has no option " + Excerpt.quote("-" + name), help));
      }
    }
    job.faults.forEach((span, reason) -> problems.add(error(span, reason, null)));
    return problems;
  }

  public static Problem error(Span span, String message, @Nullable String help) {
    return Problem.error(span, CODE, message, help);
  }
}
