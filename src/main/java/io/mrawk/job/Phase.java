package io.mrawk.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Where in a job a script runs, and which of the job's settings apply there. */
public enum Phase {
  MAP("mapper", "map", "map", "map"),
  /** Reads as a reducer does, but what it prints is map output again. */
  COMBINE("combiner", "combine", "reduce", "map"),
  REDUCE("reducer", "reduce", "reduce", "reduce");

  private final String role;
  private final String word;
  private final String readsAs;
  private final String printsAs;

  Phase(String role, String word, String readsAs, String printsAs) {
    this.role = role;
    this.word = word;
    this.readsAs = readsAs;
    this.printsAs = printsAs;
  }

  public static Optional<Phase> withRole(String role) {
    return Stream.of(values()).filter(phase -> phase.role.equals(role)).findFirst();
  }

  /** The name of Streaming's option: mapper, combiner or reducer. */
  public String role() {
    return role;
  }

  /** The setting that holds awk's arguments. */
  public String argumentsSetting() {
    return "mrawk." + word + ".args";
  }

  /** The setting that holds {@code NAME=value} words for this phase alone. */
  public String environmentSetting() {
    return "mrawk." + word + ".env";
  }

  /** The setting in which Streaming keeps the command that it forks. */
  public String commandSetting() {
    return "stream." + word + ".streamprocessor";
  }

  public String inputForm(StreamingJob job) {
    return job.text("stream." + readsAs + ".input", "text").toLowerCase(Locale.ROOT);
  }

  public String outputForm(StreamingJob job) {
    return job.text("stream." + printsAs + ".output", "text").toLowerCase(Locale.ROOT);
  }

  public byte[] inputSeparator(StreamingJob job) {
    String otherwise = this == MAP ? "\t" : job.keySeparator();
    return job.text("stream." + readsAs + ".input.field.separator", otherwise).getBytes(UTF_8);
  }

  public byte[] outputSeparator(StreamingJob job) {
    String otherwise = this == REDUCE ? "\t" : job.keySeparator();
    return job.text("stream." + printsAs + ".output.field.separator", otherwise).getBytes(UTF_8);
  }

  /** Whether each printed line is written as it is, so that a CR in it is no line end. */
  public boolean printsWholeLines(StreamingJob job) {
    return this == (job.hasReducers() ? REDUCE : MAP)
        && outputForm(job).equals("keyonlytext")
        && job.text(StreamingJob.WHOLE_LINES, "").trim().equalsIgnoreCase("true");
  }

  /** How many fields of a printed line are its key. */
  public int keyFields(StreamingJob job) {
    return job.number("stream.num." + printsAs + ".output.key.fields", 1);
  }
}
