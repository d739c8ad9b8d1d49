package io.mrawk.eval.expression;

import io.mrawk.eval.CurrentRecord;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.row.Columns;
import io.mrawk.row.Row;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/**
 * {@code $index}, or {@code $constant} if there is no index.
 *
 * @param name the index if it is a string literal; {@code constant} then numbers it among those
 * @param lastNamed the highest field that the script names, past which nothing is split ahead
 */
public record Field(@Nullable Expr index, int constant, @Nullable Str name, int lastNamed)
    implements Place, Repeatable {
  /** Splitting a few fields further now is cheaper than starting again for them. */
  static final int LOOK_AHEAD = 8;

  int select(RunState state) {
    if (index == null) {
      return constant;
    }
    if (name != null) {
      CurrentRecord record = state.record;
      int column = record.columns.findLiteral(constant, name, record.row);
      return column == Columns.UNNAMED ? numbered(state, name) : column;
    }
    Object value = index.value(state);
    int column =
        value instanceof Str text
            ? state.record.columns.find(text, false, state.record.row)
            : Columns.UNNAMED;
    return column == Columns.UNNAMED ? numbered(state, value) : column;
  }

  int selectToAssign(RunState state) {
    if (index == null) {
      return constant;
    }
    Object value = index.value(state);
    int column =
        value instanceof Str text
            ? state.record.columns.findToAssign(text, name != null, state.record.row)
            : Columns.UNNAMED;
    return column == Columns.UNNAMED ? numbered(state, value) : column;
  }

  int numbered(RunState state, Object value) {
    double number =
        value == Tag.NUMBER ? state.number : Values.number(value, state.number, state.language);
    if (number <= -1 || Double.isNaN(number)) {
      throw new Fault("there is no field $" + state.textOf(Tag.NUMBER, number));
    }
    return (int) number;
  }

  /**
   * Whether the row has the column's value. The test for splitting stands here, where each copy of
   * the class has its own profile, so that the JIT compiles the splitter into only the first use.
   */
  boolean isInRow(CurrentRecord record, int column) {
    Row row = record.row;
    if (column > row.count) {
      if (!row.complete) {
        row.findFields(Math.max(column, Math.min(column + LOOK_AHEAD, lastNamed)));
      }
      if (column > row.count) {
        return false;
      }
    }
    return column != 0 && column > Columns.COMPUTED && !record.isAssigned(column);
  }

  @Override
  public Object value(RunState state) {
    int column = select(state);
    CurrentRecord record = state.record;
    if (isInRow(record, column)) {
      Object value = record.row.value(column);
      if (value instanceof Tag) {
        state.number = record.row.number(column, state.language);
      }
      return value;
    }
    // Reading the record may rebuild it, and so change its number.
    Object value = record.value(column);
    state.number = record.numberOf(column);
    return value;
  }

  /** Whether working out the index may change anything. */
  public boolean mayHaveEffects() {
    return !(index == null
        || index instanceof Variable
        || index instanceof Places.FieldCount
        || Constants.isConstant(index));
  }

  @Override
  public double comparable(RunState state) {
    int column = select(state);
    CurrentRecord record = state.record;
    return isInRow(record, column) ? record.row.comparable(column, state.language) : Double.NaN;
  }

  @Override
  public double number(RunState state) {
    int column = select(state);
    CurrentRecord record = state.record;
    return isInRow(record, column)
        ? record.row.number(column, state.language)
        : Values.number(record.value(column), record.numberOf(column), state.language);
  }

  @Override
  public Str text(RunState state) {
    int column = select(state);
    CurrentRecord record = state.record;
    if (isInRow(record, column)) {
      return record.row.text(column, state.settings.conversionFormat, state.scratch);
    }
    return column == 0
        ? record.text()
        : state.textOf(record.value(column), record.numberOf(column));
  }

  @Override
  public void append(RunState state, ByteBuilder out, NumberFormat format) {
    int column = select(state);
    CurrentRecord record = state.record;
    if (isInRow(record, column)) {
      record.row.append(column, out, format);
    } else if (column == 0) {
      record.appendTo(out);
    } else {
      Values.append(out, record.value(column), record.numberOf(column), format);
    }
  }

  @Override
  public void store(RunState state, Object value, double number) {
    int field = selectToAssign(state);
    if (field == 0) {
      state.record.assignRecord(state.textOf(value, number), value, number);
    } else {
      state.record.assignField(field, value, number);
    }
  }

  @Override
  public Place pinned(RunState state) {
    if (index == null) {
      return this;
    }
    int column = select(state);
    // A column that has only a name cannot be assigned, and looking for it again says why.
    return Places.field(column < 0 ? selectToAssign(state) : column);
  }
}
