package io.mrawk.check.input;

import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.jvm.Lists;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Failure;
import io.mrawk.syntax.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known about how a script will be run, and what its author does not want to hear.
 *
 * @param standalone whether the script with its includes is the whole program
 * @param command as much of awk's command line as is known, which in a job is all of it
 * @param ignored the codes to leave out
 */
public record CheckOptions(
    boolean posix,
    boolean standalone,
    @Nullable Phase role,
    CommandLine command,
    Set<String> ignored) {
  public static final CheckOptions DEFAULT = new CheckOptions(false, false, null, Set.of());

  /** For a script of whose command line nothing is known. */
  public CheckOptions(
      boolean posix, boolean standalone, @Nullable Phase role, Set<String> ignored) {
    this(posix, standalone, role, CommandLine.parse(List.of("-e", "")), ignored);
  }

  /** These options, and those that a script's {@code #!} line gives to awk. */
  public CheckOptions forScript(SourceFile script) {
    String line = script.line(1).toString();
    try {
      List<String> words =
          Lists.fromFirst(ShellWords.split(line), word -> word.matches("(.*/)?(mr|[gmn])?awk"));
      if (!line.startsWith("#!") || words.size() < 2) {
        return this;
      }
      List<String> all = new ArrayList<>(command.wordsBeforeOperands());
      all.addAll(words.subList(1, words.size()));
      all.add(script.name());
      CommandLine both = CommandLine.parse(all);
      // A line that names a library too runs more than the script.
      return new CheckOptions(
          posix, standalone && both.scriptFiles().size() < 2, role, both, ignored);
    } catch (Failure | IllegalArgumentException forAnotherAwk) {
      return this;
    }
  }
}
