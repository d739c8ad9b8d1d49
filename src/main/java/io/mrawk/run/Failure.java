package io.mrawk.run;

import io.mrawk.eval.Interpreter;
import io.mrawk.eval.Program;
import io.mrawk.host.Sources;
import io.mrawk.runtime.Fault;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.text.FieldEscapes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mistake in a command line, a script or its input. The message is ready to show to a user. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int RECORD_BYTES_SHOWN = 200;

  /** When the mistake was found. */
  public enum Stage {
    USAGE,
    COMPILE,
    RUN
  }

  public final Stage stage;

  /** What is wrong, without the place. */
  public final String reason;

  /** The mistakes that have a place in the script. Only compiling finds more than one. */
  public final transient List<Problem> problems;

  /** Whether another awk would take the command line or the script. */
  public boolean isUnsupported;

  public boolean isOutputClosed;
  public boolean isAtLastFlush;
  public boolean isCancelled;
  public boolean isTimedOut;

  /** FILENAME when the run failed: "-" for the run's own input, and empty if none was read. */
  public String inputName = "";

  public long recordNumber;

  /** Where the record starts within its input, in bytes; -1 if no input was being read. */
  public long inputOffset = -1;

  public byte[] record = {};

  private Failure(
      Stage stage,
      String reason,
      List<Problem> problems,
      String message,
      @Nullable Throwable cause) {
    super(message, cause);
    this.stage = stage;
    this.reason = reason;
    this.problems = problems;
  }

  static Failure of(Stage stage, String reason, @Nullable Throwable cause) {
    return new Failure(stage, reason, List.of(), "mrawk: error: " + reason, cause);
  }

  public static Failure usage(String reason) {
    return of(Stage.USAGE, reason, null);
  }

  /** An option that another awk has and this one leaves out. */
  static Failure unsupportedOption(String reason) {
    Failure failure = usage(reason);
    failure.isUnsupported = true;
    return failure;
  }

  static Failure inScript(List<Problem> problems) {
    String message =
        String.join(
            "\n", problems.stream().map(problem -> problem.render().stripTrailing()).toList());
    Failure failure =
        new Failure(Stage.COMPILE, problems.get(0).message(), problems, message, null);
    failure.isUnsupported = problems.stream().anyMatch(Problem::isUnsupported);
    return failure;
  }

  static Failure outOfMemory(Stage stage, OutOfMemoryError cause) {
    String reason =
        String.valueOf(cause.getMessage()).contains("native thread")
            ? "out of memory or processes: cannot start a thread"
            : "out of memory in a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB";
    return of(stage, reason + (stage == Stage.COMPILE ? " while compiling" : ""), cause);
  }

  @SuppressWarnings("ReferenceEquality")
  static Failure inRun(
      Fault fault, Interpreter.@Nullable Position position, @Nullable String stopReason) {
    String reason = String.valueOf(fault.getMessage());
    Span span = fault.span();
    List<Problem> problems =
        span == null || span.source() == Program.NOWHERE.source()
            ? List.of()
            : List.of(Problem.error(span, "", reason, null));
    String message =
        problems.isEmpty()
            ? "mrawk: error: " + reason
            : place(problems.get(0).span())
                + "error: "
                + reason
                + "\n"
                + Excerpt.of(problems.get(0).span()).stripTrailing();
    Failure failure =
        new Failure(
            Stage.RUN,
            reason,
            problems,
            message + (position == null ? "" : describe(position)),
            fault.getCause());
    failure.isOutputClosed = fault.isOutputClosed();
    failure.isAtLastFlush = fault.isLastFlush();
    if (position != null) {
      failure.inputName = position.name();
      failure.recordNumber = position.recordNumber();
      failure.inputOffset = position.offset();
      failure.record = position.record().toByteArray();
    }
    failure.isTimedOut = Execution.TIMED_OUT.equals(stopReason);
    failure.isCancelled = stopReason != null && !failure.isTimedOut;
    return failure;
  }

  private static String place(Span span) {
    return span.source().name() + ":" + span.line() + ":" + span.column() + ": ";
  }

  private static String describe(Interpreter.Position position) {
    String input = position.name().equals("-") ? Sources.STANDARD_INPUT : position.name();
    String where = "record " + position.recordInFile() + " of " + input;
    return position.offset() < 0
        ? "\n  after " + where
        : "\n  at " + where + ": " + FieldEscapes.show(position.record(), RECORD_BYTES_SHOWN);
  }

  /** The reason after its place in the script, on one line. */
  public String summary() {
    return (problems.isEmpty() ? "" : place(problems.get(0).span())) + reason;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
