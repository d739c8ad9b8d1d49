package io.mrawk.eval;

import io.mrawk.runtime.Csv;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Output;
import io.mrawk.runtime.Settings;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.Value;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Span;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code print} and {@code printf} as statements. */
final class Printing {
  private Printing() {}

  /** Quotes what was appended from {@code mark} on if need be, and ends it with OFS or ORS. */
  static void finishItem(Frame frame, ByteBuilder out, int mark, boolean last, boolean alone) {
    Settings settings = frame.settings;
    if (frame.csvOutput) {
      Csv.quote(out, mark, settings.outputFieldSeparator, alone);
    }
    out.append(last ? settings.outputRecordSeparator : settings.outputFieldSeparator);
  }

  /** Ends the run, unless the system refused a write and PROCINFO says that is not fatal. */
  static Flow failed(
      Frame frame, RuntimeException failure, @Nullable Destination destination, Span span) {
    if (failure instanceof Fault
        && failure.getCause() instanceof IOException cause
        && frame.specials.isNonFatal(
            destination == null ? Str.of("/dev/stdout") : destination.name().text(frame))) {
      frame.specials.setError(SystemErrors.reason(cause));
      return Flow.NORMAL;
    }
    throw Fault.locate(failure, span);
  }

  /** A file or command to print to. */
  record Redirection(Redirect.Kind kind, Expr name) implements Destination {
    @Override
    public Output output(Frame frame) {
      return frame.streams.output(kind, name.text(frame));
    }
  }

  /** Where a statement prints, if not to standard output. */
  interface Destination extends Node {
    Expr name();

    Output output(Frame frame);
  }

  /** Writes straight into the destination's buffer, so its content must have no side effects. */
  record Direct(Expr content, @Nullable Destination destination, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        Output output =
            destination == null ? frame.streams.standardOutput : destination.output(frame);
        int mark = output.buffer.length();
        try {
          content.append(frame, output.buffer, frame.settings.outputFormat);
        } catch (RuntimeException e) {
          output.buffer.setLength(mark);
          throw e;
        }
        output.endStatement();
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        return failed(frame, e, destination, span);
      }
    }
  }

  /** Gathers its content first, since working that out may print, flush or close. */
  record Staged(Expr content, @Nullable Destination destination, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        ByteBuilder scratch = frame.scratch;
        int mark = scratch.length();
        content.append(frame, scratch, frame.settings.outputFormat);
        Str text = scratch.take(mark);
        Output output =
            destination == null ? frame.streams.standardOutput : destination.output(frame);
        output.buffer.append(text);
        output.endStatement();
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        return failed(frame, e, destination, span);
      }
    }
  }

  /** One argument of {@code print}, and the separator after it. */
  record Item(Expr item, boolean last, boolean alone) implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      int mark = out.length();
      item.append(frame, out, format);
      finishItem(frame, out, mark, last, alone);
    }
  }

  /** Arguments whose side effects may change OFS or OFMT, which then hold for all of them. */
  record Items(List<Expr> items) implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      List<Value> values = Formatting.evaluate(frame, items);
      for (int i = 0; i < values.size(); i++) {
        int mark = out.length();
        Values.append(
            out, values.get(i).content(), values.get(i).number(), frame.settings.outputFormat);
        finishItem(frame, out, mark, i == values.size() - 1, values.size() == 1);
      }
    }
  }

  /** {@code print} alone, or {@code print $0}. */
  record WholeRecord() implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      if (frame.csvOutput) {
        frame.record.appendAsCsv(out);
      } else {
        frame.record.appendTo(out);
      }
      out.append(frame.settings.outputRecordSeparator);
    }
  }
}
