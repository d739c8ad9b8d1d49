package io.mrawk.job;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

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

  /**
   * Sees through {@code env}, {@code #!} lines, and shell wrappers that are plainly one awk
   * command.
   *
   * @param files gives the bytes of the file that a task would open under a name, if there is one
   * @param variables the job's {@code -cmdenv} values, which a wrapper may mention
   */
  static AwkCommand of(
      String command, Function<String, Optional<byte[]>> files, Map<String, String> variables) {
    return new CommandResolver(files, variables).resolve(StreamingWords.split(command));
  }
}
