package io.mrawk.format.parquet;

import io.mrawk.jvm.Words;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** Turns a column's values, as {@link ChunkDecoder} gives them, into numbers and text. */
final class ValueType {
  /** The kinds up to DOUBLE are numbers. */
  enum Kind {
    INTEGER,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    DECIMAL,
    DECIMAL_BYTES,
    HALF,
    FLOAT,
    DOUBLE,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    INT96,
    INTERVAL,
    UUID,
    STRING
  }

  /** A double holds each whole number up to this. */
  private static final long EXACT = 1L << 53;

  /** Far more digits after the point than any engine allows. */
  private static final int MOST_SCALE = 1000;

  final Kind kind;
  final boolean isNumber;

  /** The digits after the point, of a decimal or of a time's seconds. */
  private int scale;

  private boolean isInstant;

  ValueType(SchemaElement column) {
    kind = kindOf(column, column.logicalType == null ? new LogicalType() : column.logicalType);
    isNumber = kind.compareTo(Kind.DOUBLE) <= 0;
    Damage.require(scale >= 0 && scale <= MOST_SCALE, "a decimal's scale is out of range");
  }

  /** An annotation that is unknown, or is not for the stored type, is passed over. */
  private Kind kindOf(SchemaElement column, LogicalType logical) {
    boolean isDecimal = logical.isSetDECIMAL() || column.converted_type == ConvertedType.DECIMAL;
    scale = logical.isSetDECIMAL() ? logical.getDECIMAL().scale : isDecimal ? column.scale : 0;
    return switch (column.type) {
      case BOOLEAN -> Kind.BOOLEAN;
      case FLOAT -> Kind.FLOAT;
      case DOUBLE -> Kind.DOUBLE;
      case INT96 -> Kind.INT96;
      case INT32, INT64 -> isDecimal ? Kind.DECIMAL : kindOfInteger(column, logical);
      case BYTE_ARRAY -> isDecimal ? Kind.DECIMAL_BYTES : Kind.STRING;
      case FIXED_LEN_BYTE_ARRAY -> isDecimal ? Kind.DECIMAL_BYTES : kindOfFixed(column, logical);
    };
  }

  private static Kind kindOfFixed(SchemaElement column, LogicalType logical) {
    return switch (column.type_length) {
      case 2 -> logical.isSetFLOAT16() ? Kind.HALF : Kind.STRING;
      case 12 -> column.converted_type == ConvertedType.INTERVAL ? Kind.INTERVAL : Kind.STRING;
      case 16 -> logical.isSetUUID() ? Kind.UUID : Kind.STRING;
      default -> Kind.STRING;
    };
  }

  private Kind kindOfInteger(SchemaElement column, LogicalType logical) {
    if (logical.isSetTIMESTAMP()) {
      return timed(
          Kind.TIMESTAMP,
          scaleOf(logical.getTIMESTAMP().unit),
          logical.getTIMESTAMP().isAdjustedToUTC);
    }
    if (logical.isSetTIME()) {
      return timed(Kind.TIME, scaleOf(logical.getTIME().unit), logical.getTIME().isAdjustedToUTC);
    }
    Kind unsigned = column.type == Type.INT32 ? Kind.UNSIGNED_INT : Kind.UNSIGNED_LONG;
    if (logical.isSetINTEGER() && !logical.getINTEGER().isSigned) {
      return unsigned;
    }
    return switch (Objects.requireNonNullElse(
        column.converted_type, logical.isSetDATE() ? ConvertedType.DATE : ConvertedType.INT_64)) {
      case DATE -> column.type == Type.INT32 ? Kind.DATE : Kind.INTEGER;
      case TIME_MILLIS -> timed(Kind.TIME, 3, false);
      case TIME_MICROS -> timed(Kind.TIME, 6, false);
      case TIMESTAMP_MILLIS -> timed(Kind.TIMESTAMP, 3, true);
      case TIMESTAMP_MICROS -> timed(Kind.TIMESTAMP, 6, true);
      case UINT_8, UINT_16, UINT_32, UINT_64 -> unsigned;
      default -> Kind.INTEGER;
    };
  }

  private static int scaleOf(TimeUnit unit) {
    return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9;
  }

  private Kind timed(Kind time, int digits, boolean isInUtc) {
    scale = digits;
    isInstant = isInUtc;
    return time;
  }

  /** Whether the value is a whole number that a double holds, and so needs no text beside it. */
  boolean isPlainNumber(long value) {
    return kind == Kind.INTEGER && value <= EXACT && value >= -EXACT;
  }

  /** Only for a type that {@link #isNumber}. */
  double number(long value, byte[] bytes) {
    if (kind == Kind.INTEGER) {
      return (double) value;
    }
    if (kind == Kind.DOUBLE) {
      return Double.longBitsToDouble(value);
    }
    return kind == Kind.DECIMAL ? decimal(value) : rareNumber(value, bytes);
  }

  private double rareNumber(long value, byte[] bytes) {
    return switch (kind) {
      case UNSIGNED_INT -> (double) Integer.toUnsignedLong((int) value);
      case UNSIGNED_LONG ->
          value >= 0 ? (double) value : 2.0 * (double) (value >>> 1 | (value & 1));
      case FLOAT -> NumberText.widen(Float.intBitsToFloat((int) value));
      case HALF -> NumberText.widen(half((int) Words.get(bytes, startOf(value))));
      default -> {
        BigInteger digits = unscaled(value, bytes);
        yield digits.bitLength() < Long.SIZE
            ? decimal(digits.longValue())
            : new BigDecimal(digits, scale).doubleValue();
      }
    };
  }

  private double decimal(long unscaled) {
    return unscaled <= EXACT && unscaled >= -EXACT && scale < NumberText.POWERS.length
        ? (double) unscaled / (double) NumberText.POWERS[scale]
        : BigDecimal.valueOf(unscaled, scale).doubleValue();
  }

  private static BigInteger unscaled(long value, byte[] bytes) {
    return startOf(value) == (int) value
        ? BigInteger.ZERO
        : new BigInteger(Arrays.copyOfRange(bytes, startOf(value), (int) value));
  }

  /** A half has a sign, five bits of exponent and ten of fraction. */
  private static float half(int bits) {
    int exponent = bits >> 10 & 0x1F;
    int fraction = bits & 0x3FF;
    float special = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    float size =
        exponent == 0x1F
            ? special
            : Math.scalb((float) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
    return (bits & 0x8000) == 0 ? size : -size;
  }

  private static int startOf(long value) {
    return (int) (value >>> Integer.SIZE);
  }

  /** The value as a script holds it. A number has its text and its double, so neither is parsed. */
  Str text(long value, byte[] bytes, ByteBuilder scratch) {
    if (kind == Kind.STRING) {
      return new Str(bytes, startOf(value), (int) value);
    }
    if (kind == Kind.BOOLEAN) {
      return InputStr.ofBoolean(value != 0);
    }
    append(value, bytes, scratch);
    Str text = scratch.take(0);
    return isNumber ? TableValue.of(text, number(value, bytes)) : text;
  }

  void append(long value, byte[] bytes, ByteBuilder out) {
    if (kind == Kind.STRING) {
      out.append(bytes, startOf(value), (int) value);
    } else if (isNumber) {
      appendNumber(value, bytes, out);
    } else {
      appendOther(value, bytes, out);
    }
  }

  private void appendNumber(long value, byte[] bytes, ByteBuilder out) {
    switch (kind) {
      case INTEGER -> NumberText.appendDecimal(out, value, 0);
      case DECIMAL -> NumberText.appendDecimal(out, value, scale);
      case UNSIGNED_INT -> Numbers.appendInteger(out, Integer.toUnsignedLong((int) value));
      case UNSIGNED_LONG -> out.appendAscii(Long.toUnsignedString(value));
      case DECIMAL_BYTES ->
          out.appendAscii(new BigDecimal(unscaled(value, bytes), scale).toPlainString());
      default -> NumberText.appendShortest(out, number(value, bytes));
    }
  }

  private void appendOther(long value, byte[] bytes, ByteBuilder out) {
    int start = startOf(value);
    switch (kind) {
      case BOOLEAN -> out.appendAscii(value == 0 ? "false" : "true");
      case DATE -> TimeText.appendDate(out, value);
      case TIME -> TimeText.appendTime(out, value, scale);
      case TIMESTAMP -> TimeText.appendTimestamp(out, value, scale);
      case INT96 -> TimeText.appendInt96(out, intAt(bytes, start + 8), Words.get(bytes, start));
      case INTERVAL ->
          TimeText.appendPeriod(
              out, intAt(bytes, start), intAt(bytes, start + 4), intAt(bytes, start + 8));
      default ->
          out.appendAscii(
              new UUID(
                      Long.reverseBytes(Words.get(bytes, start)),
                      Long.reverseBytes(Words.get(bytes, start + 8)))
                  .toString());
    }
    if (isInstant) {
      out.append('Z');
    }
  }

  private static int intAt(byte[] bytes, int at) {
    return (int) Words.get(bytes, at);
  }
}
