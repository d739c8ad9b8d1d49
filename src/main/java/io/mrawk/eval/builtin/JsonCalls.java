package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Places;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.json.JsonDocument;
import io.mrawk.runtime.json.JsonWriter;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.syntax.JsonFunction;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that read and write JSON. */
public final class JsonCalls {
  private JsonCalls() {}

  /** {@code ofHost} is the same call as one of a function that the host defines. */
  public static Expr of(JsonFunction function, List<Expr> arguments, Expr ofHost, Span span) {
    String objection = function.objectionTo(arguments.size());
    Expr own =
        objection != null
            ? new Places.Refused(objection, span)
            : switch (function) {
              case TO_JSON -> new ToJson(arguments.get(0));
              case FROM_JSON -> new FromJson(arguments.get(0), arguments.get(1));
              case JSON_TYPE -> new TypeOf(arguments.isEmpty() ? null : arguments.get(0));
              case JSON_VALID -> new IsValid(arguments.get(0));
            };
    return new HostFirst(function.word(), ofHost, own);
  }

  /** Whether the host has put a function of its own in the place of one of these. */
  public static boolean areReplaced(RunState state) {
    for (String name : state.hostFunctions.keySet()) {
      if (JsonFunction.named(name) != null) {
        return true;
      }
    }
    return false;
  }

  record HostFirst(String name, Expr ofHost, Expr own) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      return state.hostFunctions.containsKey(name) ? ofHost.value(state) : own.value(state);
    }
  }

  record ToJson(Expr source) implements TextExpr {
    @Override
    public Str text(RunState state) {
      Object value = source.argument(state);
      double number = state.number;
      int mark = state.scratch.length();
      new JsonWriter(state.scratch, state.control).write(Reference.resolve(state, value), number);
      return state.scratch.take(mark);
    }
  }

  record FromJson(Expr source, Expr target) implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str text = source.text(state);
      Object given = target.argument(state);
      Object content = given instanceof Reference unset ? unset.origin().array(state) : given;
      if (!(content instanceof AwkArray array)) {
        throw new Fault("argument 2 of from_json must be an array");
      }
      state.record.jsonOf(text).fill(array);
      return array.size();
    }
  }

  record TypeOf(@Nullable Expr path) implements TextExpr {
    @Override
    public Str text(RunState state) {
      Str name = path == null ? null : path.text(state);
      JsonDocument record = state.record.json();
      return Str.of(record.typeName(name == null ? record.root() : record.find(record.path(name))));
    }
  }

  record IsValid(Expr source) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return state.record.jsonOf(source.text(state)).isValid() ? 1 : 0;
    }
  }
}
