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
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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

  public final List<JobOption> options = new ArrayList<>();

  /** Each {@code -D} and {@code -jobconf}, under the name as it was written. */
  public final List<JobOption> properties = new ArrayList<>();

  /**
   * Why the driver would refuse it: a last option lacks its value, or one of mrawk's is misused.
   */
  public final Map<Span, String> faults = new HashMap<>();

  public final SourceFile line;
  public final JobFiles files;
  private @Nullable CommandLine mapper;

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
      faults.put(span, Excerpt.quote("-" + pending) + " needs a value");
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
      faults.put(wholeLine, String.valueOf(e.getMessage()));
    }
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

  public List<JobOption> options(String... names) {
    return options.stream().filter(option -> List.of(names).contains(option.name)).toList();
  }

  public Optional<JobOption> option(String name) {
    return options(name).stream().findFirst();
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

  /** The paths and patterns after {@code -input}. */
  public List<String> inputs() {
    return options("input").stream().flatMap(input -> Stream.of(input.value.split(","))).toList();
  }

  /** Whether each input is compressed in a way that is never split. */
  public boolean readsWholeFiles() {
    return !inputs().isEmpty()
        && inputs().stream().allMatch(name -> name.matches(".*\\.(gz|xz|zst|lz4)"));
  }

  /** Whether an input may have files in a folder that is named for a column, as {@code dt=1} is. */
  public boolean mayGiveColumn(String input, String column) {
    File local = files.here(input);
    String[] entries = Objects.requireNonNullElse(local.list(), new String[0]);
    // A pattern hides the names of folders, unless it is only in a file's name, as in *.csv.
    boolean hidesFolders = input.replaceFirst("[^/=]*\\.\\w+$", "").matches(".*[*?\\[{}%$].*");
    String path = local.getAbsolutePath().toLowerCase(Locale.ROOT);
    return hidesFolders
        || text("mapreduce.input.fileinputformat.input.dir.recursive", "").equals("true")
        || Stream.of(entries).anyMatch(entry -> entry.contains("="))
        || path.contains("/" + column.toLowerCase(Locale.ROOT) + "=");
  }

  /**
   * Whether the mapper's lines are split into keys and sorted, by settings that are all in view.
   */
  public boolean shufflesText() {
    return hasReducers() && Phase.MAP.outputForm(this).equals("text") && option("conf").isEmpty();
  }
}
