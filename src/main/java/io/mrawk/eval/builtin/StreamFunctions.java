package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.compression.UnpackException;
import io.mrawk.runtime.stream.Streams;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code getline}, {@code close}, {@code fflush} and {@code system}. */
public final class StreamFunctions {
  private StreamFunctions() {}

  static void deliver(RunState state, RowSource source, @Nullable Place target) {
    if (target == null) {
      state.record.set(source.row());
    } else {
      Str text = source.text();
      target.store(state, text == null ? state.record.textOf(source.row()) : text, 0);
    }
  }

  /** {@code getline} from the main input. */
  public record GetNext(@Nullable Place target) implements NumericExpr {
    @Override
    public double number(RunState state) {
      if (state.phase == Rule.Kind.BEGINFILE || state.phase == Rule.Kind.ENDFILE) {
        throw new Fault("getline cannot read the main input in " + state.phase);
      }
      Place place = target == null ? null : target.pinned(state);
      RowSource reader = state.input.advance(false);
      if (reader == null) {
        return 0;
      }
      deliver(state, reader, place);
      return 1;
    }
  }

  /** {@code getline} from a file or command, which leaves NR alone. */
  public record GetFrom(Redirect.Kind kind, Expr name, @Nullable Place target)
      implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str source = name.text(state);
      Place place = target == null ? null : target.pinned(state);
      try {
        RowSource reader = state.streams.reader(kind, source);
        while (!state.input.read(reader)) {
          if (!reader.isPaused()) {
            return 0;
          }
          reader.await();
        }
        deliver(state, reader, place);
        return 1;
      } catch (UnpackException e) {
        // The usual loop would take -1 for the end, and go on with half of a table.
        throw Fault.cannot("read " + source, e);
      } catch (IOException e) {
        String reason = SystemErrors.reason(e);
        state.specials.setError(reason);
        return reason.equals(SystemErrors.TIMED_OUT) && state.specials.isRetried(source) ? -2 : -1;
      }
    }
  }

  /** {@code close}, of both ends or of one. */
  public record Close(Expr name, @Nullable Expr end) implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str text = name.text(state);
      int status =
          end == null
              ? state.streams.close(text)
              : state.streams.closeEnd(text, isWritingEnd(end.text(state)));
      if (status == Streams.NOT_OPEN) {
        state.specials.setError("close of redirection that was never opened");
      }
      return status;
    }
  }

  static boolean isWritingEnd(Str word) {
    String end = word.toString().toLowerCase(Locale.ROOT);
    if (!end.equals("to") && !end.equals("from")) {
      throw new Fault(
          "close takes \"to\" or \"from\" as its second argument, not \"" + word + "\"");
    }
    return end.equals("to");
  }

  /** {@code fflush}; an empty name means everything. */
  public record Flush(Expr name) implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str text = name.text(state);
      if (text.isEmpty()) {
        state.streams.flushAll();
      } else if (!state.streams.flush(text)) {
        state.streams.warn("fflush: \"" + text + "\" is not open for writing");
        return -1;
      }
      return 0;
    }
  }

  /** {@code system}. */
  public record Shell(Expr command) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return state.streams.system(command.text(state));
    }
  }
}
