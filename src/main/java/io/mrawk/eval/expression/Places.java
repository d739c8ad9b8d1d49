package io.mrawk.eval.expression;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.row.Row;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Span;

/**
 * The less common places, and makers of the common ones for use at run time. A node cannot make
 * another of its own class, since in a copy of the class that name means the copy.
 */
public final class Places {
  private Places() {}

  public static Place absolute(int index, Span span) {
    return new Variable(index, false, span);
  }

  public static Place field(int number) {
    return field(number, 0);
  }

  /** {@code lastNamed} is the highest field that the script names. */
  public static Place field(int number, int lastNamed) {
    return new Field(null, number, null, lastNamed);
  }

  static Place element(AwkArray array, int cell, Span span) {
    return new Element(new Known(array, span), Key.of(new Constants.Text(array.keyAt(cell))), span);
  }

  /** A global as something to assign, with whatever effect that has on the run. */
  public static Place global(String name, int slot, Span span) {
    SpecialVariable special = SpecialVariable.named(name);
    if (special == SpecialVariable.NF) {
      return new FieldCount();
    }
    if (special == SpecialVariable.SYMTAB) {
      return new SymbolTable(span);
    }
    Place variable = new Variable(slot, false, span);
    return special == null || special.isArray() ? variable : new Special(special, variable);
  }

  /** A place that is always an array. */
  interface ArrayOnly extends Place {
    Span span();

    @Override
    default Object value(RunState state) {
      throw Reference.notScalar(span());
    }

    @Override
    default void store(RunState state, Object value, double number) {
      throw Reference.notScalar(span());
    }

    @Override
    default Object argument(RunState state) {
      return array(state);
    }
  }

  /** An array that has already been found. */
  record Known(AwkArray known, Span span) implements ArrayOnly {
    @Override
    public AwkArray array(RunState state) {
      return known;
    }
  }

  /** SYMTAB as a whole: the globals as they stand. */
  public record SymbolTable(Span span) implements ArrayOnly {
    @Override
    public AwkArray array(RunState state) {
      return state.specials.symbolTable();
    }
  }

  /** {@code SYMTAB[name]}, which is the global itself. */
  public record Symbol(Expr name, Span span) implements Place {
    @Override
    public Place pinned(RunState state) {
      String text = name.text(state).toString();
      int slot = state.program.names().globalSlot(text);
      if (slot < 0) {
        throw new Fault("the script has no global variable '" + text + "'").at(span);
      }
      return global(text, slot, span);
    }

    @Override
    public Object value(RunState state) {
      return pinned(state).value(state);
    }

    @Override
    public Object argument(RunState state) {
      return pinned(state).argument(state);
    }

    @Override
    public void store(RunState state, Object value, double number) {
      pinned(state).store(state, value, number);
    }

    @Override
    public AwkArray array(RunState state) {
      return pinned(state).array(state);
    }
  }

  /** A use that is an error only if the script reaches it. */
  public record Refused(String reason, Span span) implements Place {
    @Override
    public Object value(RunState state) {
      throw new Fault(reason).at(span);
    }

    @Override
    public void store(RunState state, Object value, double number) {
      value(state);
    }

    @Override
    public AwkArray array(RunState state) {
      throw new Fault(reason).at(span);
    }
  }

  /** A variable that changes how the run behaves. */
  public record Special(SpecialVariable special, Place variable) implements Place {
    @Override
    public Object value(RunState state) {
      return variable.value(state);
    }

    @Override
    public void store(RunState state, Object value, double number) {
      state.specials.assign(special, new Value(value, number));
    }

    @Override
    public AwkArray array(RunState state) {
      return variable.array(state);
    }
  }

  /** NF. */
  public record FieldCount() implements Place {
    @Override
    public double number(RunState state) {
      Row row = state.record.row;
      return row.complete ? row.count : row.countAll();
    }

    @Override
    public Object value(RunState state) {
      return state.numeric(number(state));
    }

    @Override
    public void store(RunState state, Object value, double number) {
      state.record.setCount((int) Values.number(value, number, state.language));
    }
  }
}
