package io.mrawk.eval;

import io.mrawk.eval.builtin.RandomNumbers;
import io.mrawk.eval.expression.Waiting;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.Flow;
import io.mrawk.eval.node.Stmt;
import io.mrawk.eval.parallel.UpdateLog;
import io.mrawk.runtime.Characters;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.Host;
import io.mrawk.runtime.Regexes;
import io.mrawk.runtime.SpecialSettings;
import io.mrawk.runtime.record.CurrentRecord;
import io.mrawk.runtime.record.Fields;
import io.mrawk.runtime.record.Format;
import io.mrawk.runtime.stream.Output;
import io.mrawk.runtime.stream.Streams;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Rule;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of one run, which every node is handed. */
public final class RunState {
  private static final int FIRST_STACK_SIZE = 16;
  private static final int BYTES_PER_WAITING = 64;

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

  public Object result = Tag.UNSET;
  public int exitStatus;
  public Rule.Kind phase = Rule.Kind.BEGIN;

  /** What the innermost {@code for (key in array)} has left to visit. */
  public Keys keys = Keys.of(List.of());

  /** Null unless the input has a header. */
  public final @Nullable TableHeader header;

  /** Whether a string after {@code $} is a path into JSON. */
  public final boolean readsJson;

  /** What the records of a part add to results. Only a run of {@link Program#forParts} has it. */
  @SuppressWarnings("NullAway.Init")
  public UpdateLog updates;

  /** Used as a stack: whoever appends takes it back to the length that they found. */
  public final ByteBuilder scratch = new ByteBuilder();

  /** Where {@code split} finds its pieces. */
  public final Fields pieces = new Fields();

  /** By depth of call and then by site. */
  private final Map<Long, Object> waiting = new HashMap<>();

  public final Program program;
  public final Host host;
  public final Control control;
  public final SpecialSettings settings;
  public final Regexes regexes;
  public final CurrentRecord record;
  public final Fields fields;
  public final Characters characters;
  public final Streams streams;
  public final Specials specials;
  public final MainInput input;
  public final RandomNumbers random = new RandomNumbers();
  public final Map<Str, PrintfFormat> formats = new HashMap<>();
  public final Map<String, HostFunction> hostFunctions = new HashMap<>();
  public final boolean[] openRanges;
  public final Language language;
  public final boolean utf8;
  public final Format outputFormat;
  public final int lastFieldUsed;

  RunState(Program program, Host host, Dialect dialect, Control control) {
    this.program = program;
    this.host = host;
    this.control = control;
    language = dialect.language();
    utf8 = dialect.utf8();
    if (language == Language.MAWK) {
      random.seed(Instant.now().getEpochSecond());
    }
    outputFormat = dialect.output();
    lastFieldUsed = program.facts().lastField();
    openRanges = new boolean[program.counts().ranges];
    top = program.names().globals().size();
    values = new Object[top + FIRST_STACK_SIZE];
    numbers = new double[values.length];
    Arrays.fill(values, Tag.UNTYPED);
    regexes = new Regexes(program.counts().regexes, utf8, language, control);
    settings = new SpecialSettings(dialect, regexes);
    record = new CurrentRecord(settings);
    fields = record.fields();
    characters = new Characters(utf8);
    specials = new Specials(this);
    streams = new Streams(host, control, specials);
    input = new MainInput(this);
    header = dialect.header() ? new TableHeader(this) : null;
    readsJson = dialect.input().isJson();
  }

  /** Standard output, with the header in it if that is to be printed. */
  public Output standardOutput() {
    if (header != null) {
      header.printIfDue();
    }
    return streams.standardOutput;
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
  Flow run(Stmt rule) {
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

  /**
   * Counts a value as the run's until this site of this call holds another. See {@link Waiting}.
   */
  public <T> T hold(int site, T value) {
    if (MemoryLimit.isInUse() && !(value instanceof Tag && waiting.isEmpty())) {
      if (waiting.put((long) depth << Integer.SIZE | Integer.toUnsignedLong(site), value) == null) {
        MemoryLimit.claim(BYTES_PER_WAITING);
      }
    }
    return value;
  }

  public void warn(String message) {
    streams.standardError.buffer.append(Str.of("mrawk: warning: " + message + "\n"));
    streams.standardError.flush();
  }

  /**
   * Drops every slice of the input but those in global variables, so that their array can be filled
   * again. Call it between records. A cache that this leaves alone must copy its keys.
   */
  public void forgetInput() {
    characters.forget();
    record.forget();
    pieces.reset(Str.EMPTY.bytes, 0, 0);
    Arrays.fill(values, top, values.length, Tag.UNTYPED);
    waiting.clear();
    result = Tag.UNSET;
  }

  /** Drops what the run can do without, and counts the rest. */
  public long bytesHeld() {
    regexes.forget();
    formats.clear();
    characters.forget();
    Arrays.fill(values, Math.min(top, values.length), values.length, Tag.UNTYPED);
    HeldBytes held = new HeldBytes();
    held.addValues(values);
    held.add((long) Double.BYTES * numbers.length);
    waiting.keySet().removeIf(key -> key >>> Integer.SIZE > depth);
    held.add((long) BYTES_PER_WAITING * waiting.size());
    held.addValues(waiting.values().toArray());
    held.addValue(result);
    held.addValue(scratch.array());
    record.addTo(held);
    pieces.addTo(held);
    streams.addTo(held);
    held.addValue(input.current());
    if (header != null) {
      header.addTo(held);
    }
    return held.total();
  }
}
