package io.mrawk.eval.builtin;

import io.mrawk.eval.CurrentRecord;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.format.json.JsonDocument;
import io.mrawk.format.json.JsonRow;
import io.mrawk.format.json.JsonWriter;
import io.mrawk.row.FolderColumns;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** The functions that read and write JSON. */
public final class JsonCalls {
  private JsonCalls() {}

  /** {@code to_json}. */
  public record ToJson(Expr source) implements TextExpr {
    @Override
    public Str text(RunState state) {
      Object value = source.argument(state);
      double number = state.number;
      int mark = state.scratch.length();
      new JsonWriter(state.scratch, state.control).write(Reference.resolve(state, value), number);
      return state.scratch.take(mark);
    }
  }

  /** {@code from_json}. */
  public record FromJson(Expr source, Place target) implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str text = source.text(state);
      AwkArray array = target.array(state);
      json(state, text).fill(array);
      return array.size();
    }
  }

  /** {@code json_type}. */
  public record TypeOf(@Nullable Expr path) implements TextExpr {
    @Override
    public Str text(RunState state) {
      Str name = path == null ? null : path.text(state);
      if (state.record.columns.hasTypes()) {
        return Str.of(name == null ? "object" : typeOfColumn(state.record, name));
      }
      if (name != null
          && state.record.columns instanceof FolderColumns folders
          && folders.isOfFolder(name, state.record.row)) {
        return Str.of(typeOfColumn(state.record, name));
      }
      JsonDocument record = json(state, state.record.text());
      return Str.of(record.typeName(name == null ? record.root() : record.find(record.path(name))));
    }
  }

  /** {@code json_valid}. */
  public record IsValid(Expr source) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return json(state, source.text(state)).isValid() ? 1 : 0;
    }
  }

  static String typeOfColumn(CurrentRecord record, Str name) {
    double number = Numbers.parseWhole(name.bytes, name.start, name.end);
    boolean isNamed = record.columns.has(name, record.row);
    if (!isNamed && !(number >= 1 && number <= record.row.countAll())) {
      return "missing";
    }
    Object value =
        record.value(isNamed ? record.columns.find(name, false, record.row) : (int) number);
    if (value instanceof JsonStr nested) {
      return nested.isEmpty() ? "null" : nested.at(0) == '[' ? "array" : "object";
    }
    if (value instanceof InputStr input && input.isBoolean()) {
      return "boolean";
    }
    return Values.isNumeric(value, Language.GAWK) ? "number" : "string";
  }

  /** A record that is JSON is parsed once, for its paths and for these functions. */
  static JsonDocument json(RunState state, Str text) {
    return state.record.row instanceof JsonRow row
            && row.bytes == text.bytes
            && row.start == text.start
            && row.end == text.end
        ? row.document
        : state.nodes.json(text);
  }
}
