package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Tag;
import io.mrawk.text.IsoTime;
import io.mrawk.text.Str;
import io.mrawk.text.TimeFormat;
import io.mrawk.text.Zone;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The functions for times. Local time follows ENVIRON["TZ"]. */
public final class TimeFunctions {
  private TimeFunctions() {}

  static Zone zone(RunState state, @Nullable Expr utc) {
    return utc != null && utc.test(state) ? Zone.GMT : state.specials.timeZone();
  }

  /** {@code systime}. */
  public record Now() implements NumericExpr {
    @Override
    public double number(RunState state) {
      return (double) Instant.now().getEpochSecond();
    }
  }

  /** {@code strftime}. */
  public record FormatTime(@Nullable Expr layout, Expr seconds, @Nullable Expr utc)
      implements TextExpr {
    @Override
    public Str text(RunState state) {
      Str text = layout == null ? state.specials.timeLayout() : layout.text(state);
      double time = seconds.number(state);
      Zone zone = zone(state, utc);
      return Double.isNaN(time) ? Str.EMPTY : TimeFormat.format(text, (long) time, zone);
    }
  }

  /** {@code mktime}. */
  public record ParseTime(Expr specification, @Nullable Expr utc) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return TimeFormat.parse(specification.text(state), zone(state, utc));
    }
  }

  /** {@code from_iso8601}. Every number is some time, so none can stand for a failure. */
  public record ParseIsoTime(Expr time, @Nullable Expr otherwise) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      Str text = time.text(state);

      double seconds = IsoTime.parse(text, state.specials.timeZone());
      if (!Double.isNaN(seconds)) {
        state.number = seconds;
        return Tag.NUMBER;
      }
      if (otherwise == null) {
        throw new Fault(
            "\""
                + text
                + "\" is not an ISO 8601 time, such as 2026-12-01T09:30:00Z; a second argument of from_iso8601 gives the value for such text");
      }
      return otherwise.value(state);
    }
  }
}
