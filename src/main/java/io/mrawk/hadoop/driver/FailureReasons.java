package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.job.Phase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.DiskChecker.DiskErrorException;

/** Puts Hadoop's exceptions in the terms of the job's author: a setting, a command or a file. */
final class FailureReasons {
  private static final Pattern NO_NUMBER = Pattern.compile("For input string: \"(.*)\"");
  private static final Pattern NO_CLASS = Pattern.compile("Class (.*) not found");
  private static final Pattern STATUS = Pattern.compile(".*subprocess failed with code (\\d+)");

  private static final Pattern NO_TICKET =
      Pattern.compile(
          ".*(Client cannot authenticate via:.*KERBEROS.|Failed to find any Kerberos tgt).*");
  private static final Pattern NOT_A_FILE = Pattern.compile("Not a file: (.*)");

  private FailureReasons() {}

  /** Why a job could not be set up. */
  static String ofClient(Throwable failure, Configuration job) {
    List<Throwable> causes = causes(failure);
    String kinit = "the cluster asks for a Kerberos ticket, which kinit gets: ";
    return badSetting(causes, job)
        .or(() -> group(NOT_A_FILE, failure).map(FailureReasons::nestedInput))
        .or(() -> group(NO_TICKET, failure).map(kinit::concat))
        .orElseGet(() -> words(failure) + (isFullDisk(causes) ? fullDiskHelp() : ""));
  }

  /** Why a task in this JVM failed. */
  static String ofTask(Throwable failure, Configuration job) {
    List<Throwable> causes = causes(failure);
    Throwable root = causes.get(causes.size() - 1);
    if (causes.stream().anyMatch(FailureReasons::isFullHeap)) {
      return "a task ran out of memory in a heap of %d MB, which MRAWK_OPTS=-Xmx... raises"
          .formatted(Runtime.getRuntime().maxMemory() >> 20);
    }
    String reason =
        causes.stream()
            .filter(TaskFailure.class::isInstance)
            .reduce((outer, inner) -> inner)
            .map(FailureReasons::words)
            .or(() -> badSetting(causes, job))
            .or(() -> group(STATUS, root).map(status -> exited(root, status)))
            .orElseGet(() -> "a task failed (-verbose shows where): " + plainest(causes));
    return isFullDisk(causes) ? reason + fullDiskHelp() : reason;
  }

  private static String nestedInput(String directory) {
    return "the input holds a directory, "
        + directory
        + ", and Hadoop reads only the files at its top: give awk --recursive, add -D mapreduce.input.fileinputformat.input.dir.recursive=true"
        + " at the front, or name the folders with a pattern, as in -input 'logs/*'";
  }

  /** Java tells a full disk from other failures only by the system's words. */
  private static boolean isFullDisk(List<Throwable> causes) {
    String full = "(?s).*(No space left on device|Disk quota exceeded).*";
    return causes.stream()
        .anyMatch(cause -> cause instanceof DiskErrorException || words(cause).matches(full));
  }

  private static String fullDiskHelp() {
    Path temporary = TemporaryDirectory.parent();
    return "\n  help: there is no space left for the job's output or for its temporary files. Those go under %s, where %d MB are free now; TMPDIR chooses another directory"
        .formatted(temporary, temporary.toFile().getUsableSpace() >> 20);
  }

  private static boolean isFullHeap(Throwable failure) {
    return failure instanceof OutOfMemoryError && words(failure).contains("heap");
  }

  private static Optional<String> badSetting(List<Throwable> causes, Configuration job) {
    Throwable root = causes.get(causes.size() - 1);
    Optional<String> missingClass = group(NO_CLASS, root).flatMap(name -> settingWith(name, job));
    return group(NO_NUMBER, root)
        .flatMap(text -> settingWith(text, job).map(set -> set + ": '" + text + "' is no number"))
        .or(
            () ->
                missingClass.map(
                    set -> set + ": no such class; give its full name, and its jar to -libjars"));
  }

  /** The options of the key-field classes hold numbers within a longer value. */
  private static Optional<String> settingWith(String text, Configuration job) {
    return StreamSupport.stream(job.spliterator(), false)
        .filter(setting -> !Configuration.isDeprecated(setting.getKey()))
        .filter(
            setting ->
                setting.getValue().trim().equals(text)
                    || (setting.getKey().matches(".*partition\\.key.*options")
                        && setting.getValue().contains(text)))
        .map(Map.Entry::toString)
        .sorted()
        .reduce((one, other) -> one + " or " + other);
  }

  private static String exited(Throwable failure, String status) {
    Phase phase =
        passedThrough(failure, "Combiner")
            ? Phase.COMBINE
            : passedThrough(failure, "PipeReducer") ? Phase.REDUCE : Phase.MAP;
    return "the " + phase.role() + "'s command exited with status " + status;
  }

  private static boolean passedThrough(Throwable failure, String className) {
    return Stream.of(failure.getStackTrace())
        .anyMatch(frame -> frame.getClassName().contains(className));
  }

  /** The root cause, with the file or program that the exception around it may name. */
  private static String plainest(List<Throwable> causes) {
    Throwable root = causes.get(causes.size() - 1);
    Throwable around = causes.get(Math.max(0, causes.size() - 2));
    if (!(root instanceof IOException)) {
      return root.toString();
    }
    boolean addsWords = around instanceof IOException && !words(around).contains(root.toString());
    return words(addsWords && words(around).contains(words(root)) ? around : root);
  }

  private static Optional<String> group(Pattern pattern, Throwable failure) {
    Matcher matcher = pattern.matcher(words(failure));
    return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
  }

  private static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
  }

  /** An exception that only wraps another has that one's class name in its message. */
  private static String words(Throwable failure) {
    Throwable cause = failure.getCause();
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return cause != null && message.equals(cause.toString()) ? words(cause) : message;
  }
}
