package io.mrawk.eval;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.RecordReader;
import io.mrawk.runtime.Streams;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code getline}, {@code close}, {@code fflush} and {@code system}. */
final class StreamFunctions {
  private StreamFunctions() {}

  static void deliver(Frame frame, RecordReader reader, @Nullable Place target) {
    if (target == null) {
      frame.record.set(reader.bytes(), reader.recordStart(), reader.recordEnd());
    } else {
      target.store(frame, reader.record(), 0);
    }
  }

  /** {@code getline} from the main input. */
  record GetNext(@Nullable Place target) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      if (frame.phase == Rule.Kind.BEGINFILE || frame.phase == Rule.Kind.ENDFILE) {
        throw new Fault("getline cannot read the main input in " + frame.phase);
      }
      Place place = target == null ? null : target.pinned(frame);
      RecordReader reader = frame.input.advance(false);
      if (reader == null) {
        return 0;
      }
      deliver(frame, reader, place);
      return 1;
    }
  }

  /** {@code getline} from a file or command, which leaves NR alone. */
  record GetFrom(Redirect.Kind kind, Expr name, @Nullable Place target) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Str source = name.text(frame);
      Place place = target == null ? null : target.pinned(frame);
      try {
        RecordReader reader = frame.streams.reader(kind, source);
        if (!frame.input.read(reader)) {
          return 0;
        }
        deliver(frame, reader, place);
        return 1;
      } catch (IOException e) {
        frame.specials.setError(SystemErrors.reason(e));
        return -1;
      }
    }
  }

  record Close(Expr name, @Nullable Expr end) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Str text = name.text(frame);
      int status =
          end == null
              ? frame.streams.close(text)
              : frame.streams.closeEnd(text, isWritingEnd(end.text(frame)));
      if (status == Streams.NOT_OPEN) {
        frame.specials.setError("close of redirection that was never opened");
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

  record Flush(Expr name) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Str text = name.text(frame);
      if (text.isEmpty()) {
        frame.streams.flushAll();
      } else if (!frame.streams.flush(text)) {
        frame.warn("fflush: \"" + text + "\" is not open for writing");
        return -1;
      }
      return 0;
    }
  }

  record Shell(Expr command) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      return frame.streams.system(command.text(frame));
    }
  }
}
