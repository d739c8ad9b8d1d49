package io.mrawk.host;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.format.Blocks;
import io.mrawk.format.FilePart;
import io.mrawk.format.Format;
import io.mrawk.format.Formats;
import io.mrawk.format.Layout;
import io.mrawk.format.RecordReader;
import io.mrawk.format.SeekableFile;
import io.mrawk.format.SplitSource;
import io.mrawk.format.TextSource;
import io.mrawk.format.csv.Csv;
import io.mrawk.format.json.JsonFormat;
import io.mrawk.format.line.FieldSplitter;
import io.mrawk.format.line.Lines;
import io.mrawk.format.parquet.ParquetSource;
import io.mrawk.function.Builtin;
import io.mrawk.row.RowSource;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.text.Str;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Opens the inputs of one run in the format that its options name. A new format is added here. */
public final class Sources implements Formats {
  public static final String STANDARD_INPUT = "standard input";

  public final Options options;
  public final Control control;

  /** The format that FS and RS set, whether or not the input is read in it. */
  public final Lines lines;

  public final Format output;

  private final ScriptFacts script;

  /** What INPUTMODE says, or null while it is empty. */
  private @Nullable Options mode;

  /** What {@code split} divides by if it is given no separator; null for FS. */
  private @Nullable FieldSplitter splitter;

  public Sources(Options options, Lines lines, ScriptFacts script, Control control) {
    this.options = options;
    this.lines = lines;
    this.script = script;
    this.control = control;
    output = options.has(Option.CSV_OUTPUT) ? new Csv(Str.of(",")) : lines;
    useMode("");
  }

  /** Has the inputs that start from now on read as this value of INPUTMODE says. */
  public void useMode(String value) {
    try {
      mode = value.isEmpty() ? null : Options.ofInputMode(value);
    } catch (IllegalArgumentException e) {
      throw new Fault("INPUTMODE cannot be \"" + value + "\": " + e.getMessage());
    }
    splitter = formatOf(newLayout()) instanceof FieldSplitter own ? own : null;
  }

  public @Nullable FieldSplitter splitter() {
    return splitter;
  }

  @Override
  public Layout newLayout() {
    Layout layout = new Layout(mode == null ? options : mode, mode != null);
    // Such a script tests for broken JSON itself.
    layout.passesBrokenJson = script.calls(Builtin.JSON_VALID.word());
    return layout;
  }

  @Override
  public Format formatOf(Layout layout) {
    if (layout.options.has(Option.JSONL)) {
      return new JsonFormat(layout);
    }
    return layout.options.has(Option.CSV) ? new Csv(layout) : lines;
  }

  /** An empty row, for what a script assigns to {@code $0} before it has read any. */
  public TextRow newRow() {
    Layout layout = newLayout();
    return formatOf(layout).newRow(layout);
  }

  public TextSource read(InputStream text, String name) {
    return new TextSource(new RecordReader(text, name, control), this);
  }

  /** A host's standard input. */
  public TextSource read(Blocks text) {
    return new TextSource(new RecordReader(text, STANDARD_INPUT, control), this);
  }

  /** A split of a job's input; {@link SplitSource} says what {@code isStreaming} means. */
  public RowSource readSplit(FilePart split, boolean isStreaming, SplitSource.Meter meter) {
    SeekableFile parquet = split.file().openParquet();
    return parquet == null
        ? new SplitSource(split, isStreaming, meter, this, control)
        : ParquetSource.ofSplit(parquet, split, meter, script.readsLastRecord(), control);
  }

  /** A whole file of Parquet, which the source closes. */
  public RowSource readParquet(SeekableFile file, String name) {
    return ParquetSource.of(file, name, script.readsLastRecord(), control);
  }
}
