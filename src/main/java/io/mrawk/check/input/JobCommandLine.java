package io.mrawk.check.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.job.Shorthands;
import io.mrawk.job.StreamingJob;
import io.mrawk.run.CommandLine;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Streaming command line, read as Hadoop reads it but without Hadoop. */
public final class JobCommandLine implements StreamingJob {
  private static final Set<String> FLAGS =
      Set.of(
          "background", "verbose", "info", "help", "debug", "lazyOutput", Shorthands.WHOLE_LINES);

  /** An option's name without its dash, and one of its values, with where that is written. */
  public record JobOption(String name, String value, Span span) {}

  /** Why the driver would refuse the command line. */
  public record UsageFault(Span span, String reason) {}

  private final List<JobOption> options = new ArrayList<>();
  private final List<JobOption> properties = new ArrayList<>();

  private final SourceFile line;
  private final JobFiles files;

  private @Nullable CommandLine mapper;
  private @Nullable UsageFault fault;

  /** Places are in a source of one line, which holds the words as a shell would take them. */
  public JobCommandLine(List<String> words, Path directory) {
    List<String> quoted = words.stream().map(ShellWords::quote).toList();
    this.line = new SourceFile("command line", String.join(" ", quoted).getBytes(UTF_8));
    String pending = "";
    boolean awaitsValue = false;
    int at = 0;
    Span span = new Span(line, 0, 0);
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      span = new Span(line, at, at + quoted.get(i).getBytes(UTF_8).length);
      at = span.end() + 1;
      if (awaitsValue || !word.startsWith("-")) {
        add(new JobOption(pending, word, span));
        awaitsValue = false;
      } else if (word.startsWith("-D") && word.length() > 2) {
        pending = "";
        add(new JobOption("D", word.substring(2), span));
      } else {
        pending = word.replaceFirst("^--?", "");
        awaitsValue = !FLAGS.contains(pending);
      }
    }

    this.files = new JobFiles(this, directory);
    if (awaitsValue) {
      fault = new UsageFault(span, Excerpt.quote("-" + pending) + " needs a value");
    } else {
      expandShorthands(words, new Span(line, 0, span.end()));
    }
  }

  private void expandShorthands(List<String> words, Span wholeLine) {
    try {
      new Shorthands(words)
          .expand(this)
          .forEach((name, value) -> properties.add(new JobOption(name, value, wholeLine)));
    } catch (IllegalArgumentException e) {
      fault = new UsageFault(wholeLine, String.valueOf(e.getMessage()));
    }
  }

  /** A last option that lacks its value, or else a misuse of the options that mrawk adds. */
  public Optional<UsageFault> fault() {
    return Optional.ofNullable(fault);
  }

  /** A faulty separator has been reported, and the rest of the job can still be checked. */
  @Override
  public String keySeparator() {
    try {
      return StreamingJob.super.keySeparator();
    } catch (IllegalArgumentException e) {
      return "\t";
    }
  }

  private void add(JobOption option) {
    options.add(option);
    int equals = option.value.indexOf('=');
    if (equals > 0 && (option.name.equals("D") || option.name.equals("jobconf"))) {
      properties.add(
          new JobOption(
              option.value.substring(0, equals), option.value.substring(equals + 1), option.span));
    }
  }

  public SourceFile commandLine() {
    return line;
  }

  public List<JobOption> options() {
    return options;
  }

  public List<JobOption> options(String... names) {
    return options.stream().filter(option -> List.of(names).contains(option.name)).toList();
  }

  public Optional<JobOption> option(String name) {
    return options(name).stream().findFirst();
  }

  /** Each {@code -D} and {@code -jobconf}, under the name as it was written. */
  public List<JobOption> properties() {
    return properties;
  }

  /** The last setting of a property, under its current name or an older one. */
  public Optional<JobOption> property(String name) {
    return properties.stream()
        .filter(each -> PropertyNames.current(each.name).equals(name))
        .reduce((earlier, later) -> later);
  }

  /** Streaming turns some of its options into properties, over any that -D has set. */
  @Override
  public @Nullable String get(String name) {
    if (name.equals(REDUCERS)
        && option("reducer").map(JobOption::value).equals(Optional.of("NONE"))) {
      return "0";
    }
    Optional<JobOption> option = Optional.empty();
    if (name.equals(REDUCERS)) {
      option = option("numReduceTasks");
    } else if (name.matches("stream\\.(map|reduce)\\.(input|output)")) {
      option = option("io");
    }
    return option.or(() -> property(name)).map(JobOption::value).orElse(null);
  }

  /** Hadoop refuses what is no number, and the rest of the job can still be checked. */
  @Override
  public int number(String name, int otherwise) {
    String text = text(name, "").strip();
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : otherwise;
  }

  /** The keys depend on the options of an awk mapper, once its command has been followed. */
  public void noteMapper(CommandLine arguments) {
    mapper = arguments;
  }

  public KeyLayout keys() {
    return KeyLayout.of(this, mapper);
  }

  public JobFiles files() {
    return files;
  }

  public Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>();
    for (JobOption option : options("cmdenv")) {
      String[] pair = option.value.split("=", 2);
      environment.put(pair[0], pair.length > 1 ? pair[1] : "");
    }
    return environment;
  }

  public boolean reducesWith(String program) {
    return option("reducer")
        .filter(reducer -> reducer.value.matches("(\\S*/)?" + program + "( .*)?"))
        .isPresent();
  }

  /** Whether each input is compressed in a way that is never split. */
  public boolean readsWholeFiles() {
    List<JobOption> inputs = options("input");
    return !inputs.isEmpty()
        && inputs.stream()
            .flatMap(input -> Stream.of(input.value.split(",")))
            .allMatch(name -> name.matches(".*\\.(gz|xz|zst|lz4)"));
  }

  /**
   * Whether the mapper's lines are split into keys and sorted, by settings that are all in view.
   */
  public boolean shufflesText() {
    return hasReducers() && Phase.MAP.outputForm(this).equals("text") && option("conf").isEmpty();
  }
}
