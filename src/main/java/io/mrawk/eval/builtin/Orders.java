package io.mrawk.eval.builtin;

import io.mrawk.eval.Function;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Comparisons;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.IntegerKey;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import java.util.Comparator;
import java.util.List;

/** The orders that a script can ask for: gawk's named ones, or a function of its own. */
record Orders(RunState state) {

  static Comparator<Sorting.Entry> named(RunState state, String name) {
    Orders orders = new Orders(state);
    Comparator<Sorting.Entry> ascending =
        switch (name) {
          case "@ind_str_asc", "@ind_str_desc" -> orders::byIndexText;
          case "@ind_num_asc", "@ind_num_desc" -> orders::byIndexNumber;
          case "@val_str_asc", "@val_str_desc" -> orders::byText;
          case "@val_num_asc", "@val_num_desc" -> orders::byNumber;
          case "@val_type_asc", "@val_type_desc" -> orders::byType;
          case "@unsorted" -> Comparator.comparingInt(unused -> 0);
          default -> orders.byFunction(name);
        };
    return name.startsWith("@") && name.endsWith("_desc") ? ascending.reversed() : ascending;
  }

  private Comparator<Sorting.Entry> byFunction(String name) {
    Function function = state.program.functions().get(name);
    if (function == null) {
      throw new Fault("\"" + name + "\" is neither a sort order nor a function");
    }
    return (left, right) -> {
      List<Value> arguments = List.of(keyOf(left), left.value(), keyOf(right), right.value());
      return (int) Math.signum(function.call(state, arguments).toNumber());
    };
  }

  /** Functions that order keys by text compare them as they are, and those by number add 0. */
  private static Value keyOf(Sorting.Entry entry) {
    return Value.of(IntegerKey.asText(entry.key()));
  }

  private int byIndexText(Sorting.Entry left, Sorting.Entry right) {
    return Comparisons.order(state, left.key(), right.key());
  }

  private int byIndexNumber(Sorting.Entry left, Sorting.Entry right) {
    int order =
        compare(
            Values.number(left.key(), 0, state.language),
            Values.number(right.key(), 0, state.language));
    return order != 0 ? order : byIndexText(left, right);
  }

  private int byText(Sorting.Entry left, Sorting.Entry right) {
    int order = Boolean.compare(isArray(left), isArray(right));
    if (order == 0) {
      order = Comparisons.order(state, state.textOf(left.value()), state.textOf(right.value()));
    }
    return order != 0 ? order : byIndexText(left, right);
  }

  private int byNumber(Sorting.Entry left, Sorting.Entry right) {
    int order = Boolean.compare(isArray(left), isArray(right));
    if (order == 0) {
      order = compare(left.value().toNumber(), right.value().toNumber());
    }
    return order != 0 ? order : byText(left, right);
  }

  /** Numbers come before strings, and strings before arrays. */
  private int byType(Sorting.Entry left, Sorting.Entry right) {
    boolean numeric = Values.isNumeric(left.value().content(), state.language);
    int order = Boolean.compare(Values.isNumeric(right.value().content(), state.language), numeric);
    if (order != 0) {
      return order;
    }
    if (!numeric) {
      return byText(left, right);
    }
    order = compare(left.value().toNumber(), right.value().toNumber());
    return order != 0 ? order : byIndexText(left, right);
  }

  private static boolean isArray(Sorting.Entry entry) {
    return entry.value().content() instanceof AwkArray;
  }

  /** NaN comes last, and the two zeros are equal. */
  private static int compare(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }
}
