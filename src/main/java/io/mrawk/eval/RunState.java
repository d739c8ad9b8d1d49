package io.mrawk.eval;

import io.mrawk.eval.node.Expr;
import io.mrawk.host.Host;
import io.mrawk.host.Sources;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.runtime.stream.Streams;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Rule;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's variables and calls, and the way to its other parts. Every node is handed this. */
public class RunState {
  /** Subscripts beyond so many share places in {@link #lastSlots}. */
  public static final int SUBSCRIPTS_KEPT = 16;

  private static final int FIRST_STACK_SIZE = 16;

  /** The globals, and above them the locals of the calls in progress. */
  public Object[] values;

  public double[] numbers;

  /** The current function's first local. */
  public int base;

  /** The first slot that no call has claimed. */
  int top;

  int depth;

  /** The number that goes with a {@link Tag} that an expression has just returned. */
  public double number;

  /** By a subscript's number, the slot in which it was last found, in whichever array. */
  public final int[] lastSlots = new int[SUBSCRIPTS_KEPT];

  /** What feeds the steps of a script that is split, for their nodes; null in any other run. */
  public @Nullable Object replay;

  public Object result = Tag.UNSET;
  public int exitStatus;
  public Rule.Kind phase = Rule.Kind.BEGIN;

  /** What the innermost {@code for (key in array)} has left to visit. */
  public Keys keys = Keys.of(List.of());

  /** Used as a stack: whoever appends takes it back to the length that they found. */
  public final ByteBuilder scratch = new ByteBuilder();

  public Tally tally = Tally.NONE;

  public final Program program;
  public final Control control;
  public final Language language;
  public final SpecialSettings settings;
  public final Specials specials;
  public final NodeState nodes;
  public final RunMemory memory;
  public final Streams streams;
  public final MainInput input;
  public final CurrentRecord record;
  public final TableHeader header;

  public RunState(Program program, Host host, Options options, Control control) {
    this.program = program;
    this.control = control;
    language = program.language();
    top = program.names().globals().size();
    values = new Object[top + FIRST_STACK_SIZE];
    numbers = new double[values.length];
    Arrays.fill(values, Tag.UNTYPED);
    nodes = new NodeState(program, !options.has(Option.CHARACTERS_AS_BYTES), control);
    memory = new RunMemory(this);
    settings = new SpecialSettings(language, nodes.regexes);
    Sources sources = new Sources(options, settings.lines, program.facts(), control);
    settings.quoting = sources.output == settings.lines ? null : sources.output;

    record = new CurrentRecord(settings, sources, language);
    specials = new Specials(this, host, sources);
    streams = new Streams(host, sources, specials);
    input = new MainInput(this);
    header = new TableHeader(this, options);
  }

  public Str textOf(Object value, double itsNumber) {
    return Values.text(value, itsNumber, settings.conversionFormat, scratch);
  }

  public Str textOf(Value value) {
    return textOf(value.content(), value.number());
  }

  /** Pairs what an expression has just returned with its number. */
  public Value box(Object value) {
    return new Value(value, number);
  }

  /** Returns a value in the way that {@link Expr#value} does. */
  public Object unbox(Value value) {
    number = value.number();
    return value.content();
  }

  public Object numeric(double value) {
    number = value;
    return Tag.NUMBER;
  }

  /** Claims slots for a call's locals and returns the first. */
  public int claim(int count) {
    int first = top;
    top = first + count;
    if (top > values.length) {
      growStack();
    }
    return first;
  }

  private void growStack() {
    MemoryLimit.claim(2L * top * (Integer.BYTES + Double.BYTES));
    values = Arrays.copyOf(values, 2 * top);
    numbers = Arrays.copyOf(numbers, 2 * top);
  }

  /** Runs a rule, and puts the stacks back in order if it fails or a function jumps out of it. */
  public Flow run(Stmt rule) {
    int savedBase = base;
    int savedTop = top;
    int savedDepth = depth;
    int savedScratch = scratch.length();
    try {
      return rule.execute(this);
    } catch (Unwind unwind) {
      return unwind.flow;
    } finally {
      base = savedBase;
      top = savedTop;
      depth = savedDepth;
      scratch.setLength(savedScratch);
    }
  }
}
