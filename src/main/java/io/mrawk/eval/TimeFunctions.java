package io.mrawk.eval;

import io.mrawk.text.Str;
import io.mrawk.text.TimeFormat;
import io.mrawk.text.Zone;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** {@code systime}, {@code strftime} and {@code mktime}. Local time follows ENVIRON["TZ"]. */
final class TimeFunctions {
  private TimeFunctions() {}

  static Zone zone(Frame frame, @Nullable Expr utc) {
    return utc != null && utc.test(frame) ? Zone.GMT : frame.specials.timeZone();
  }

  record Now() implements NumericExpr {
    @Override
    public double number(Frame frame) {
      return (double) Instant.now().getEpochSecond();
    }
  }

  record FormatTime(@Nullable Expr layout, Expr seconds, @Nullable Expr utc) implements TextExpr {
    @Override
    public Str text(Frame frame) {
      Str text = layout == null ? frame.specials.timeLayout() : layout.text(frame);
      double time = seconds.number(frame);
      Zone zone = zone(frame, utc);
      return Double.isNaN(time) ? Str.EMPTY : TimeFormat.format(text, (long) time, zone);
    }
  }

  record ParseTime(Expr specification, @Nullable Expr utc) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      return TimeFormat.parse(specification.text(frame), zone(frame, utc));
    }
  }
}
