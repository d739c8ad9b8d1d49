package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.text.Str;
import io.mrawk.text.TimeFormat;
import io.mrawk.text.Zone;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@code systime}, {@code strftime} and {@code mktime}. Local time follows ENVIRON["TZ"]. */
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
}
