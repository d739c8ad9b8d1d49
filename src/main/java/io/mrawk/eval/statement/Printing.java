package io.mrawk.eval.statement;

import io.mrawk.eval.Flow;
import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.SpecialSettings;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.builtin.Formatting;
import io.mrawk.eval.node.AppendingExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.row.PrintedRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.stream.Output;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Span;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code print} and {@code printf} as statements. */
public final class Printing {
  private Printing() {}

  /** Quotes what was appended from {@code mark} on if need be, and ends it with OFS or ORS. */
  static void finishItem(RunState state, ByteBuilder out, int mark, boolean last, boolean alone) {
    SpecialSettings settings = state.settings;
    settings.quote(out, mark, alone);
    out.append(last ? settings.outputRecordSeparator : settings.outputFieldSeparator);
  }

  /** The arguments of a {@code print} to standard output, for a host that takes its fields. */
  public static final class RowPrint {
    /** None stands for the whole record. They are no nodes' children, so they stay uncopied. */
    private final List<Expr> items;

    public RowPrint(List<Expr> items) {
      this.items = items;
    }

    Flow print(RunState state) {
      PrintedRow row = new PrintedRow();
      ByteBuilder line = state.scratch;
      int mark = line.length();
      if (items.isEmpty()) {
        int[] order = state.header.fitRecord();
        state.record.addFieldsTo(row, order);
        state.record.print(line, order);
      } else {
        List<Value> values = Formatting.evaluate(state, items);
        values.forEach(row::add);
        appendAll(state, line, values);
        line.setLength(line.length() - state.settings.outputRecordSeparator.length());
      }
      row.line = line.take(mark);
      row.format = state.settings.outputFormat;
      state.header.printIfDue().print(row, state.settings.outputRecordSeparator);
      return Flow.NORMAL;
    }
  }

  static void appendAll(RunState state, ByteBuilder out, List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      int mark = out.length();
      Values.append(
          out, values.get(i).content(), values.get(i).number(), state.settings.outputFormat);
      finishItem(state, out, mark, i == values.size() - 1, values.size() == 1);
    }
  }

  /** Ends the run, unless the system refused a write and PROCINFO says that is not fatal. */
  static Flow failed(
      RunState state, RuntimeException failure, @Nullable Destination destination, Span span) {
    if (failure instanceof Fault
        && failure.getCause() instanceof IOException cause
        && state.specials.isNonFatal(
            destination == null ? Str.of("/dev/stdout") : destination.name().text(state))) {
      state.specials.setError(SystemErrors.reason(cause));
      return Flow.NORMAL;
    }
    throw Fault.locate(failure, span);
  }

  /** A file or command to print to. */
  public record Redirection(Redirect.Kind kind, Expr name) implements Destination {
    @Override
    public Output output(RunState state) {
      return state.streams.output(kind, name.text(state));
    }
  }

  /** Where a statement prints, if not to standard output. */
  public interface Destination extends Node {
    Expr name();

    Output output(RunState state);
  }

  /** Writes straight into the destination's buffer, so its content must have no side effects. */
  public record Direct(
      Expr content, @Nullable Destination destination, @Nullable RowPrint asRow, Span span)
      implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        if (asRow != null && state.streams.standardOutput.takesRows) {
          return asRow.print(state);
        }
        Output output = destination == null ? state.header.printIfDue() : destination.output(state);
        int mark = output.buffer.length();
        try {
          content.append(state, output.buffer, state.settings.outputFormat);
        } catch (RuntimeException e) {
          output.buffer.setLength(mark);
          throw e;
        }
        output.endStatement();
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        return failed(state, e, destination, span);
      }
    }
  }

  /** Gathers its content first, since working that out may print, flush or close. */
  public record Staged(
      Expr content, @Nullable Destination destination, @Nullable RowPrint asRow, Span span)
      implements Stmt {
    @Override
    public Flow execute(RunState state) {
      ByteBuilder scratch = state.scratch;
      int mark = scratch.length();
      try {
        if (asRow != null && state.streams.standardOutput.takesRows) {
          return asRow.print(state);
        }
        content.append(state, scratch, state.settings.outputFormat);
        Output output = destination == null ? state.header.printIfDue() : destination.output(state);
        output.buffer.append(scratch.array(), mark, scratch.length());
        output.endStatement();
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        return failed(state, e, destination, span);
      } finally {
        scratch.setLength(mark);
      }
    }
  }

  /** One argument of {@code print}, and the separator after it. */
  public record Item(Expr item, boolean last, boolean alone) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      int mark = out.length();
      item.append(state, out, format);
      finishItem(state, out, mark, last, alone);
    }
  }

  /** Arguments whose side effects may change OFS or OFMT, which then hold for all of them. */
  public record Items(List<Expr> items) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      appendAll(state, out, Formatting.evaluate(state, items));
    }
  }

  /** {@code print} alone, or {@code print $0}. */
  public record WholeRecord() implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      state.record.print(out, state.header.fitRecord());
      out.append(state.settings.outputRecordSeparator);
    }
  }
}
