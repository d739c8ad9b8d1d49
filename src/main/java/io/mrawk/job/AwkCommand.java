package io.mrawk.job;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@code -mapper}, {@code -combiner} or {@code -reducer} command comes down to. */
public sealed interface AwkCommand {
  /**
   * One run of awk.
   *
   * @param words awk's arguments, without the command's name
   * @param environment the variables that a wrapper sets for it
   */
  record InJvm(List<String> words, Map<String, String> environment) implements AwkCommand {}

  /** A command that needs a process, with the reason: "uniq is not awk". */
  record Forked(String reason) implements AwkCommand {}

  /** The files that a task finds in its working directory. */
  @FunctionalInterface
  interface TaskFiles {
    /** The bytes of the file that a task would open under {@code name}, if there is one. */
    Optional<byte[]> read(String name);
  }

  /**
   * Sees through {@code env}, {@code #!} lines, and shell wrappers that are plainly one awk
   * command.
   *
   * @param variables the job's {@code -cmdenv} values, which a wrapper may mention
   */
  static AwkCommand of(String command, TaskFiles files, Map<String, String> variables) {
    return new CommandResolver(files, variables).resolve(StreamingWords.split(command));
  }
}
