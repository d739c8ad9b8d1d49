package io.mrawk.eval.builtin;

import io.mrawk.eval.Globals;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Arithmetic;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.function.Builtin;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.extension.FileStatus;
import io.mrawk.runtime.extension.Glob;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.Str;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The functions of the bundled extensions. As in gawk, most report a failure by -1 and ERRNO. */
public final class ExtensionCalls {
  private static final Value DONE = Value.of(0);
  private static final Value FAILED = Value.of(-1);

  /** How long a sleeping run may take to see that it has been stopped. */
  private static final long POLL_NANOS = 10_000_000;

  private ExtensionCalls() {}

  /** A call of any of them. */
  public record Call(Builtin function, List<Expr> arguments) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      Value[] values = new Value[arguments.size()];
      for (int i = 0; i < values.length; i++) {
        Expr argument = arguments.get(i);
        values[i] =
            state.box(function.needsArray(i) ? argument.argument(state) : argument.value(state));
      }
      return state.unbox(call(state, function, values));
    }
  }

  static Value call(RunState state, Builtin function, Value[] values) {
    try {
      return switch (function) {
        case ORD -> ord(state.textOf(values[0]));
        case CHR -> Value.of(new Str(new byte[] {(byte) (long) values[0].toNumber()}));
        case GETTIMEOFDAY -> now();
        case SLEEP -> sleep(state, values[0].toNumber());
        case READFILE -> Value.of(state.streams.files.readWhole(state.textOf(values[0])));
        case CHDIR -> chdir(state, state.textOf(values[0]));
        case STAT -> stat(state, values);
        case FNMATCH -> fnmatch(state, values);
        case INTDIV -> intdiv(state, values);
        case BEGIN_EDIT -> beginEdit(state, state.textOf(values[0]));
        case END_EDIT -> endEdit(state, state.textOf(values[0]), state.textOf(values[1]));
        default -> throw new IllegalArgumentException(function + " is in no extension");
      };
    } catch (IOException e) {
      state.specials.setError(SystemErrors.reason(e));
      return function == Builtin.READFILE ? Value.UNSET : FAILED;
    }
  }

  /** Gives the first byte, even in a UTF-8 locale, as gawk does. */
  private static Value ord(Str text) {
    return Value.of(text.isEmpty() ? 0 : text.at(0));
  }

  private static Value now() {
    Instant now = Instant.now();
    return Value.of((double) now.getEpochSecond() + now.getNano() / 1e9);
  }

  private static Value sleep(RunState state, double seconds) {
    if (seconds < 0) {
      state.specials.setError("sleep: argument is negative");
      return FAILED;
    }
    long nanos = (long) (seconds * 1e9);
    long start = System.nanoTime();
    for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
      LockSupport.parkNanos(Math.min(left, POLL_NANOS));
      state.control.heedInterrupt();
      state.control.poll();
    }
    return DONE;
  }

  private static Value chdir(RunState state, Str name) throws IOException {
    state.streams.changeDirectory(name);
    return DONE;
  }

  private static Value stat(RunState state, Value[] values) throws IOException {
    Str name = state.textOf(values[0]);
    AwkArray facts = emptiedArray(state, values[1], "argument 2 of stat");
    if (facts == null) {
      return FAILED;
    }
    // A third argument has links followed, whatever its value.
    FileStatus.describe(name, state.streams.files.locateToRead(name), values.length > 2, facts);
    return DONE;
  }

  private static Value fnmatch(RunState state, Value[] values) {
    int flags = (int) values[2].toNumber();
    Glob glob = new Glob(state.textOf(values[0]), state.textOf(values[1]), flags, state.nodes.utf8);
    return glob.matches(state.control) ? DONE : Value.of(Glob.NO_MATCH);
  }

  private static Value intdiv(RunState state, Value[] values) {
    double dividend = Arithmetic.apply(Builtin.INT, values[0].toNumber());
    double divisor = Arithmetic.apply(Builtin.INT, values[1].toNumber());
    AwkArray result = emptiedArray(state, values[2], "argument 3 of intdiv");
    if (result == null) {
      return FAILED;
    }
    if (divisor == 0) {
      state.streams.warn("intdiv: division by zero");
      return FAILED;
    }
    result.put(Str.of("quotient"), Value.of(Arithmetic.apply(Builtin.INT, dividend / divisor)));
    result.put(Str.of("remainder"), Value.of(Arithmetic.apply(Builtin.INT, dividend % divisor)));
    return DONE;
  }

  /** Warns and gives null if the argument is a scalar. */
  private static @Nullable AwkArray emptiedArray(RunState state, Value argument, String role) {
    Object given = argument.content();
    Object content = given instanceof Reference unset ? unset.origin().array(state) : given;
    if (content instanceof AwkArray array) {
      array.clear();
      return array;
    }
    state.streams.warn(role + " must be an array");
    return null;
  }

  private static Value beginEdit(RunState state, Str name) {
    String obstacle = state.streams.editor.begin(name);
    if (obstacle != null) {
      state.streams.warn("\"" + name + "\" is not edited in place: " + obstacle);
    }
    return obstacle == null ? DONE : FAILED;
  }

  /** A script that exits with a failure may have printed only part of the file. */
  private static Value endEdit(RunState state, Str name, Str suffix) {
    if (!state.streams.editor.isEditing()) {
      // The library that comes with gawk ends an edit even if it did not begin.
      return DONE;
    }
    if (state.exitStatus == 0) {
      state.streams.editor.end(suffix);
      return DONE;
    }
    state.streams.editor.end(null);
    state.streams.warn(
        "\"" + name + "\" is left as it was, since the exit status is " + state.exitStatus);
    return FAILED;
  }

  /** Sets the variables of the loaded extensions. */
  public static void defineVariables(RunState state) {
    if (state.program.names().loadedFunctions().containsValue(Builtin.FNMATCH)) {
      Globals.assign(state, "FNM", new Value(Glob.flagsByName(), 0));
      Globals.assign(state, "FNM_NOMATCH", Value.of(Glob.NO_MATCH));
    }
  }
}
