package io.mrawk.host;

import io.mrawk.format.Blocks;
import io.mrawk.format.FilePart;
import io.mrawk.format.Format;
import io.mrawk.format.RecordReader;
import io.mrawk.format.SplitSource;
import io.mrawk.format.TextSource;
import io.mrawk.format.csv.Csv;
import io.mrawk.format.json.JsonLines;
import io.mrawk.format.line.Lines;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.InputStream;

/** Opens the inputs of one run in the format that its options name. A new format is added here. */
public final class Sources {
  public static final String STANDARD_INPUT = "standard input";

  public final Options options;
  public final Control control;

  /** The format that FS and RS set, whether or not the input is read in it. */
  public final Lines lines;

  public final Format input;
  public final Format output;

  public Sources(Options options, Lines lines, Control control) {
    this.options = options;
    this.lines = lines;
    this.control = control;
    if (options.has(Option.JSONL)) {
      input = new JsonLines(false);
    } else {
      input =
          options.has(Option.CSV) ? new Csv(ExactText.encode(options.value(Option.CSV))) : lines;
    }
    output = options.has(Option.CSV_OUTPUT) ? new Csv(Str.of(",")) : lines;
  }

  public TextSource read(InputStream text, String name) {
    return read(new RecordReader(text, name, control));
  }

  /** A host's standard input. */
  public TextSource read(Blocks text) {
    return read(new RecordReader(text, STANDARD_INPUT, control));
  }

  public TextSource read(RecordReader reader) {
    return new TextSource(reader, input, options);
  }

  /** A split of a job's input; {@link SplitSource} says what {@code isStreaming} means. */
  public SplitSource readSplit(FilePart split, boolean isStreaming, SplitSource.Meter meter) {
    return new SplitSource(split, isStreaming, meter, input, options, control);
  }
}
