package io.mrawk.cli;

import io.mrawk.host.Locator;
import io.mrawk.row.RowSource;
import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far a run is through its input files, by their sizes as they are stored. */
final class InputProgress {
  private static final int BAR_WIDTH = 10;

  /** A pipe's size. No share of an input that has one is known. */
  private static final double UNKNOWN = Double.NaN;

  private final CommandLine arguments;
  private final Locator files;
  private @Nullable RowSource current;
  private double currentSize;
  private double earlierSizes;

  /** Negative until it is needed, so that a short run never lists its folders twice. */
  private double total = -1;

  InputProgress(CommandLine arguments, Locator files) {
    this.arguments = arguments;
    this.files = files;
  }

  synchronized void begin(Str name, RowSource file) {
    earlierSizes += currentSize;
    currentSize = sizeOf(ExactText.decode(name));
    current = file;
  }

  private double sizeOf(String name) {
    try {
      return sizeOf(files.locate(name.equals("-") ? "/dev/stdin" : name));
    } catch (IOException | UncheckedIOException | InvalidPathException e) {
      // The run says what is wrong, if it comes to this file.
      return 0;
    }
  }

  private double sizeOf(Path path) throws IOException {
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    if (!file.isDirectory()) {
      return file.isRegularFile() || path.equals(Path.of("/dev/null")) ? file.size() : UNKNOWN;
    }
    try (Stream<Path> tree =
        Files.walk(
            path,
            arguments.has(Option.RECURSIVE) ? Integer.MAX_VALUE : 0,
            FileVisitOption.FOLLOW_LINKS)) {
      return tree.filter(Files::isRegularFile)
          .filter(each -> !path.relativize(each).toString().matches("(.*/)?[._].*"))
          .mapToDouble(each -> each.toFile().length())
          .sum();
    }
  }

  /** The line for a run that has read for so long; empty if there is nothing to say. */
  String line(double seconds) {
    if (total < 0) {
      total = arguments.fileOperands().stream().mapToDouble(this::sizeOf).sum();
    }
    synchronized (this) {
      double inCurrent = current == null ? 0 : (double) current.bytesDone();
      double done = earlierSizes + Math.min(inCurrent, currentSize);
      // The operands leave out standard input, and any files that the script adds to ARGV.
      double all = Math.max(total, earlierSizes + currentSize);
      return done > 0 && all > 0
          ? line(done / all, done / seconds, (all - done) * seconds / done)
          : "";
    }
  }

  /** It is short, since a line that wraps in a narrow terminal cannot be erased. */
  static String line(double share, double bytesPerSecond, double secondsLeft) {
    int filled = (int) (share * BAR_WIDTH);
    int unit = (int) Math.min(Math.log10(Math.max(bytesPerSecond, 1)) / 3, 3);
    double rate = bytesPerSecond / Math.pow(1000, unit);
    long left = (long) Math.ceil(secondsLeft);
    return String.format(
        Locale.ROOT,
        "[%s%s] %2d%% %s %s/s %s left",
        "#".repeat(filled),
        "-".repeat(BAR_WIDTH - filled),
        (int) (100 * share),
        String.format(Locale.ROOT, rate < 10 ? "%.1f" : "%.0f", rate),
        List.of("B", "kB", "MB", "GB").get(unit),
        left < 3600
            ? String.format(Locale.ROOT, "%d:%02d", left / 60, left % 60)
            : String.format(Locale.ROOT, "%dh%02d", left / 3600, left / 60 % 60));
  }
}
