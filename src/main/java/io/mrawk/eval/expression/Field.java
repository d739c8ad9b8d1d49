package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.Place;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.json.JsonDocument;
import io.mrawk.runtime.json.JsonPath;
import io.mrawk.runtime.record.Fields;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code $index}, or {@code $constant} if there is no index.
 *
 * @param literalName the index as a path into JSON, if it is a string literal
 */
public record Field(@Nullable Expr index, int constant, @Nullable JsonPath literalName)
    implements Place {
  /** Splitting a few fields further now is cheaper than starting again for them. */
  static final int LOOK_AHEAD = 8;

  int select(RunState state) {
    return index == null ? constant : fieldFor(state, index.value(state));
  }

  int fieldFor(RunState state, Object value) {
    return checked(state, value == Tag.NUMBER ? state.number : numberFor(state, value));
  }

  int checked(RunState state, double number) {
    if (number <= -1 || Double.isNaN(number)) {
      throw new Fault("there is no field $" + state.textOf(Tag.NUMBER, number));
    }
    return (int) number;
  }

  /** A value in JSON has no number, and is read by {@link #jsonValue}. */
  double numberFor(RunState state, Object value) {
    if (value instanceof Str name) {
      if (state.header != null) {
        return state.header.number(name, literalName != null);
      }
      if (state.readsJson) {
        throw new Fault(
            "cannot assign to $\""
                + name
                + "\" under --jsonl; use from_json($0, record), change that array, and print to_json(record)");
      }
    }
    return Values.number(value, state.number, state.language);
  }

  boolean isInJson(RunState state) {
    return index != null && state.readsJson;
  }

  Object jsonValue(RunState state) {
    if (literalName != null) {
      JsonDocument json = state.record.json();
      return json.scalar(json.find(literalName));
    }
    Object value = Objects.requireNonNull(index).value(state);
    if (value instanceof Str name) {
      JsonDocument json = state.record.json();
      return json.scalar(json.find(json.path(name)));
    }
    return Places.field(fieldFor(state, value)).value(state);
  }

  /**
   * Whether the field is the input's text. The test for splitting stands here, where each copy of
   * the class has its own profile, so that the JIT compiles the splitter into only the first use.
   */
  boolean hasText(RunState state, int field) {
    if (field > state.fields.count()) {
      state.record.splitTo(Math.max(field, Math.min(field + LOOK_AHEAD, state.lastFieldUsed)));
      if (field > state.fields.count()) {
        return false;
      }
    }
    return field != 0 && !state.record.isAssigned(field);
  }

  @Override
  public Object value(RunState state) {
    if (isInJson(state)) {
      return jsonValue(state);
    }
    int field = select(state);
    if (hasText(state, field)) {
      return state.fields.field(field);
    }
    // Reading the record may rebuild it, and so change its number.
    Object value = state.record.value(field);
    state.number = state.record.numberOf(field);
    return value;
  }

  @Override
  public double number(RunState state) {
    if (isInJson(state)) {
      return Values.number(jsonValue(state), state.number, state.language);
    }
    int field = select(state);
    if (hasText(state, field)) {
      Fields fields = state.fields;
      return Numbers.parse(fields.bytes(), fields.start(field), fields.end(field), state.language);
    }
    return Values.number(state.record.value(field), state.record.numberOf(field), state.language);
  }

  @Override
  public Str text(RunState state) {
    if (isInJson(state)) {
      return state.textOf(jsonValue(state), state.number);
    }
    int field = select(state);
    if (hasText(state, field)) {
      Fields fields = state.fields;
      return new Str(fields.bytes(), fields.start(field), fields.end(field));
    }
    return field == 0
        ? state.record.text()
        : state.textOf(state.record.value(field), state.record.numberOf(field));
  }

  @Override
  public void append(RunState state, ByteBuilder out, NumberFormat format) {
    if (isInJson(state)) {
      Values.append(out, jsonValue(state), state.number, format);
      return;
    }
    int field = select(state);
    if (hasText(state, field)) {
      Fields fields = state.fields;
      out.append(fields.bytes(), fields.start(field), fields.end(field));
    } else if (field == 0) {
      state.record.appendTo(out);
    } else {
      Values.append(out, state.record.value(field), state.record.numberOf(field), format);
    }
  }

  int selectToAssign(RunState state) {
    if (index == null || state.header == null) {
      return select(state);
    }
    Object value = index.value(state);
    return value instanceof Str name
        ? checked(state, state.header.numberToAssign(name, literalName != null))
        : fieldFor(state, value);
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
    return index == null ? this : Places.field(select(state));
  }
}
