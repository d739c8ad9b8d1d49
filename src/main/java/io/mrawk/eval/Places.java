package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Value;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Span;

/**
 * The less common places, and makers of the common ones for use at run time. A node cannot make
 * another of its own class, since in a copy of the class that name means the copy.
 */
final class Places {
  private Places() {}

  static Place absolute(int index, Span span) {
    return new Variable(index, false, span);
  }

  static Place field(int number) {
    return new Field(null, number, false);
  }

  static Place element(AwkArray array, int cell, Span span) {
    return new Element(new Known(array, span), Key.of(new Constants.Text(array.keyAt(cell))), span);
  }

  /** A global as something to assign, with whatever effect that has on the run. */
  static Place global(String name, int slot, Span span) {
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
    default Object value(Frame frame) {
      throw Reference.notScalar(span());
    }

    @Override
    default void store(Frame frame, Object value, double number) {
      throw Reference.notScalar(span());
    }

    @Override
    default Object argument(Frame frame) {
      return array(frame);
    }
  }

  /** An array that has already been found. */
  record Known(AwkArray known, Span span) implements ArrayOnly {
    @Override
    public AwkArray array(Frame frame) {
      return known;
    }
  }

  /** SYMTAB as a whole: the globals as they stand. */
  record SymbolTable(Span span) implements ArrayOnly {
    @Override
    public AwkArray array(Frame frame) {
      return frame.specials.symbolTable();
    }
  }

  /** {@code SYMTAB[name]}, which is the global itself. */
  record Symbol(Expr name, Span span) implements Place {
    @Override
    public Place pinned(Frame frame) {
      String text = name.text(frame).toString();
      int slot = frame.program.names().globalSlot(text);
      if (slot < 0) {
        throw new Fault("the script has no global variable '" + text + "'").at(span);
      }
      return global(text, slot, span);
    }

    @Override
    public Object value(Frame frame) {
      return pinned(frame).value(frame);
    }

    @Override
    public Object argument(Frame frame) {
      return pinned(frame).argument(frame);
    }

    @Override
    public void store(Frame frame, Object value, double number) {
      pinned(frame).store(frame, value, number);
    }

    @Override
    public AwkArray array(Frame frame) {
      return pinned(frame).array(frame);
    }
  }

  /** A use that is an error only if the script reaches it. */
  record Refused(String reason, Span span) implements Place {
    @Override
    public Object value(Frame frame) {
      throw new Fault(reason).at(span);
    }

    @Override
    public void store(Frame frame, Object value, double number) {
      value(frame);
    }

    @Override
    public AwkArray array(Frame frame) {
      throw new Fault(reason).at(span);
    }
  }

  /** A variable that changes how the run behaves. */
  record Special(SpecialVariable special, Place variable) implements Place {
    @Override
    public Object value(Frame frame) {
      return variable.value(frame);
    }

    @Override
    public void store(Frame frame, Object value, double number) {
      frame.specials.assign(special, new Value(value, number));
    }

    @Override
    public AwkArray array(Frame frame) {
      return variable.array(frame);
    }
  }

  /** NF. */
  record FieldCount() implements Place {
    @Override
    public double number(Frame frame) {
      return frame.fields.isComplete() ? frame.fields.count() : frame.record.count();
    }

    @Override
    public Object value(Frame frame) {
      return frame.numeric(number(frame));
    }

    @Override
    public void store(Frame frame, Object value, double number) {
      int count = (int) Values.number(value, number, frame.language);
      if (count < 0) {
        throw new Fault("NF cannot be negative");
      }
      frame.record.setCount(count);
    }
  }
}
