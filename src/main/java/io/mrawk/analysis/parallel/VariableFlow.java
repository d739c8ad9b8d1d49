package io.mrawk.analysis.parallel;

import io.mrawk.analysis.Resolution;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows the globals through one body of code: the main rules, or a function for one binding of
 * its array parameters. A global is <em>exposed</em> if the body may read it before it has written
 * it.
 */
final class VariableFlow {
  /** A global, or with {@code isWhole} false, an array that lies somewhere within it. */
  record Root(int slot, boolean isWhole) {}

  final BitSet exposed = new BitSet();

  /** What every way to this point has written; null if there is no way to it. */
  @Nullable BitSet assigned = new BitSet();

  private final Resolution names;
  private final Findings findings;

  /** The parameters, each with the global array that it stands for, if any. */
  private final Map<String, @Nullable Root> locals;

  VariableFlow(Resolution names, Findings findings, Map<String, @Nullable Root> locals) {
    this.names = names;
    this.findings = findings;
    this.locals = locals;
  }

  /** What two ways have both written. No set is changed once it has been made. */
  static @Nullable BitSet both(@Nullable BitSet one, @Nullable BitSet other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return Slots.common(one, other);
  }

  /** What has been written after two things have both happened. */
  static @Nullable BitSet either(@Nullable BitSet one, @Nullable BitSet other) {
    return one == null || other == null ? null : Slots.union(one, other);
  }

  /** Null for a field or a local. */
  @Nullable Root rootOf(Expression place) {
    if (!(place.root() instanceof Expression.Variable variable)) {
      return null;
    }
    Root root =
        locals.containsKey(variable.name())
            ? locals.get(variable.name())
            : new Root(names.globalSlot(variable.name()), true);
    return root == null || place instanceof Expression.Variable
        ? root
        : new Root(root.slot(), false);
  }

  /** Notes a read of a variable or an element, but not of its subscripts. */
  void read(Expression place) {
    Root root = rootOf(place);
    if (root == null) {
      return;
    }
    for (Expression each = place;
        each instanceof Expression.Element element;
        each = element.array()) {
      findings.lookups.putIfAbsent(element, new BitSet());
      findings.lookups.get(element).set(root.slot());
    }
    expose(root.slot());
  }

  void expose(int slot) {
    if (assigned != null && !assigned.get(slot)) {
      exposed.set(slot);
    }
  }

  /**
   * Notes an assignment, or with {@code asArray}, that an array is emptied and perhaps refilled.
   */
  void write(Expression place, boolean asArray) {
    Root root = rootOf(place);
    if (root == null || root.slot() == SpecialVariable.NF.slot()) {
      if (root != null || (place instanceof Expression.Field && !place.isRecord())) {
        expose(SpecialVariable.OFS.slot());
      }
      return;
    }
    noteWritten(root.slot(), asArray || !root.isWhole(), place);
    if (root.isWhole()) {
      assign(root.slot());
    } else {
      expose(root.slot());
    }
  }

  /** Notes a write that awk itself makes. */
  void set(SpecialVariable variable) {
    findings.written.set(variable.slot());
    assign(variable.slot());
  }

  private void assign(int slot) {
    BitSet one = new BitSet();
    one.set(slot);
    assigned = either(assigned, one);
  }

  private void noteWritten(int slot, boolean asArray, Expression place) {
    String name = names.globals().get(slot);
    if (slot < SpecialVariable.COUNT
        && slot != SpecialVariable.OFS.slot()
        && slot != SpecialVariable.ORS.slot()) {
      findings.refuse(place, "the main rules change " + name, "set it in BEGIN");
    } else if (findings.written.get(slot) && findings.arrays.get(slot) != asArray) {
      findings.refuse(place, "'" + name + "' is both a scalar and an array", "rename one");
    }
    findings.written.set(slot);
    findings.arrays.set(slot, asArray);
  }

  /** Notes what a built-in function does once its arguments have been worked out. */
  void noteBuiltin(Builtin function, Expression call) {
    List<Expression> arguments = call.operands();
    boolean splits = !function.has(Effect.WRITES_FILES);
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i).bare();
      if (function.refills(i, arguments.size())) {
        write(argument, true);
      }
      switch (function.argument(i)) {
        case ASSIGNED -> write(argument, false);
        case SORTED -> noteLoopOver(argument);
        // The argument may be a parameter, which may stand for any array.
        case TRAVERSED -> findings.loopedOver.set(0, names.globals().size());
        case ORDER -> splits &= argument.text().matches("\"@\\w+\"");
        case INSPECTED -> {
          findings.asksVariableType |= argument instanceof Expression.Variable;
          noteArgument(argument);
          // A second argument of typeof receives details of how the value is stored.
          splits &= arguments.size() == 1;
        }
        case VALUE, REGEX, MEASURED, REFILLED, TIME -> {}
      }
    }

    if (function.has(Effect.SETS_MATCH)) {
      set(SpecialVariable.RSTART);
      set(SpecialVariable.RLENGTH);
    }
    if (!splits) {
      findings.refuse(
          call,
          "this call of " + function.word() + " can reach any of the run's state",
          "gather what it needs in an array, and call it in END");
    }
  }

  void noteLoopOver(Expression array) {
    Root root = rootOf(array);
    if (root != null) {
      findings.loopedOver.set(root.slot());
    }
  }

  void noteArgument(Expression argument) {
    Root root = rootOf(argument);
    if (root != null && root.isWhole()) {
      findings.arguments.set(root.slot());
    }
  }
}
