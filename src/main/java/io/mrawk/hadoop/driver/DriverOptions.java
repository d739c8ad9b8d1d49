package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.KeySeparator;
import io.mrawk.job.Shorthands;
import io.mrawk.job.StreamingJob;
import io.mrawk.job.StreamingWords;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.GenericOptionsParser;
import org.jspecify.annotations.Nullable;

/**
 * A job's command line. It takes out the driver's own options, and refuses the mistakes that Hadoop
 * ignores, or reports as something else.
 */
final class DriverOptions {
  private static final Set<String> REACH_SCRIPTS =
      Set.of("-mapper", "-combiner", "-reducer", "-cmdenv");

  /** The command line as the checker reads it. */
  final List<String> words;

  final Shorthands shorthands;
  final @Nullable Trace trace;
  final @Nullable Sample sample;
  final @Nullable File profile;

  DriverOptions(List<String> given) {
    WholeProgram.checkOptions(given);
    words = new ArrayList<>(given);
    trace =
        take("trace", "--trace needs a directory")
            .map(name -> new Trace(new File(name).toPath().toAbsolutePath()))
            .orElse(null);
    sample = take("sample", "-sample needs a number of records").map(Sample::of).orElse(null);
    profile =
        take("profile", "-profile needs the name of a file").map(this::notAnInput).orElse(null);
    shorthands = new Shorthands(words);
    checkValues(shorthands.otherWords());
  }

  /** A report must not replace a script or an input that the other words name. */
  private File notAnInput(String name) {
    File report = absolute(name);
    if (report.isFile()
        && words.stream()
            .flatMap(word -> Stream.of(word.replace("file:", "").split("[,#]|\\s-f\\s*")))
            .anyMatch(word -> absolute(word).equals(report))) {
      throw new JobRefusal("-profile: cannot write " + name + ": it is also an input");
    }
    return report;
  }

  private static File absolute(String name) {
    return new File(new File(name).toURI().normalize());
  }

  private Optional<String> take(String name, String refusal) {
    int at = Math.max(words.indexOf("-" + name), words.indexOf("--" + name));
    if (at < 0) {
      return Optional.empty();
    }
    words.remove(at);
    if (at == words.size() || words.get(at).startsWith("-")) {
      throw new JobRefusal(refusal);
    }
    return Optional.of(words.remove(at));
  }

  /** Applies Hadoop's generic options, and returns the words for Streaming. */
  String[] applyTo(Configuration conf) throws IOException {
    String[] rest =
        new GenericOptionsParser(conf, shorthands.otherWords().toArray(String[]::new))
            .getRemainingArgs();
    List<String> streaming = new ArrayList<>(List.of(rest));
    checkOrder(streaming);
    Collections.replaceAll(streaming, WholeProgram.OPTION, "-mapper");
    moveSpacedVariables(streaming, conf);
    if (sample != null) {
      sample.configure(conf);
      if (!streaming.contains("-output") && !streaming.contains("--output")) {
        // Streaming insists on the option, though the sample goes elsewhere.
        streaming.addAll(List.of("-output", "unused"));
      }
    }
    return streaming.toArray(String[]::new);
  }

  /**
   * Streaming cuts a {@code -cmdenv} value at its first space. It exports job properties whole, to
   * forked commands too, so such a value travels as a property of the variable's name.
   */
  private static void moveSpacedVariables(List<String> args, Configuration conf) {
    List<String> names = new ArrayList<>();
    for (int at = 0; at + 1 < args.size(); at++) {
      String value = args.get(at + 1);
      // In Streaming 'A=1 B=2' loses nothing: it sets two variables, and jobs rely on that.
      if (args.get(at).equals("-cmdenv")
          && value.matches("(?s)[^ =,]+=.* .*")
          && !value.matches("[^ ]+( +[A-Za-z_]\\w*=[^ ]*)+")) {
        String[] assignment = value.split("=", 2);
        conf.set(assignment[0], assignment[1]);
        names.add(assignment[0]);
        conf.set(SharedProperties.SPACED_VARIABLES, String.join(",", names));
        args.subList(at, at + 2).clear();
        at--;
      }
    }
  }

  private static void checkValues(List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      String option = args.get(i);
      List<String> following = args.subList(i + 1, args.size());
      String value = following.isEmpty() ? "" : following.get(0);
      if (REACH_SCRIPTS.contains(option) && value.indexOf('\uFFFD') >= 0) {
        // Java has already replaced the bytes that it could not decode.
        throw new JobRefusal(
            option
                + " holds text that is not UTF-8, and Java has lost its bytes: put it in a shipped file, or write octal escapes");
      } else if (option.equals("-D") || option.equals("-jobconf")) {
        checkProperty(option, following);
      } else if (option.startsWith("-D")) {
        checkProperty(
            "-D", Stream.concat(Stream.of(option.substring(2)), following.stream()).toList());
      } else if (option.equals("-cmdenv")) {
        checkCharacters(option, value);
      } else if (option.equals("-conf") && !new File(new Path(value).toUri().getPath()).exists()) {
        throw new JobRefusal("-conf: " + value + " does not exist");
      } else if ((option.equals("-mapper") || option.equals(WholeProgram.OPTION))
          && StreamingWords.split(value).isEmpty()) {
        throw new JobRefusal(option + " needs a command");
      }
    }
  }

  /** After the first of Streaming's options, a generic one would be read as an input's name. */
  private static void checkOrder(List<String> streamingArgs) {
    for (String word : streamingArgs) {
      if (word.startsWith("-D")
          || (word.startsWith("-") && StreamingJob.GENERIC_OPTIONS.contains(word.substring(1)))) {
        throw new JobRefusal(
            "%s comes after %s, but Hadoop reads its generic options only at the start: move it"
                    .formatted(word, streamingArgs.get(0))
                + " and its value to the front");
      }
    }
  }

  /** Hadoop drops a {@code -D} that has no equals sign, and stumbles over the next word. */
  private static void checkProperty(String option, List<String> following) {
    if (following.isEmpty()) {
      throw new JobRefusal(option + " needs name=value");
    }
    String property = following.get(0);
    List<String> rest = following.subList(1, following.size());
    boolean valueFollows =
        property.endsWith("=") && !rest.isEmpty() && !rest.get(0).startsWith("-");
    if (!property.contains("=") || valueFollows) {
      List<String> strays = rest.stream().takeWhile(word -> !word.startsWith("-")).toList();
      String value = String.join(" ", strays).replaceFirst("^= ?", "");
      throw new JobRefusal(
          "%s takes name=value as one word, with no space around the '=': write %1$s %s=%s"
              .formatted(
                  option, property.replaceFirst("=$", ""), value.isEmpty() ? "VALUE" : value));
    }
    checkCharacters(option, property);
  }

  private static void checkCharacters(String option, String assignment) {
    if (!KeySeparator.fitsXml(assignment)) {
      throw new JobRefusal(
          "%s %s: a job's settings travel as XML, which cannot hold this control character; for the separator of keys write -D mrawk.key.separator='\\001', and leave any other to the script, as in FS = \"\\001\""
              .formatted(option, assignment.split("=", 2)[0]));
    }
  }
}
