package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.function.Builtin;
import io.mrawk.host.Host;
import io.mrawk.host.Sources;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.process.ProcessIds;
import io.mrawk.runtime.stream.ScriptState;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ExactText;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Separator;
import io.mrawk.text.Str;
import io.mrawk.text.Zone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The special variables of one run: their first values, and the effects of assigning them. */
public final class Specials implements ScriptState {
  private static final String TIME_LAYOUT = "%a %b %e %H:%M:%S %Z %Y";

  private final RunState state;
  private final Host host;
  private final Sources sources;
  private final boolean hasEnvironment;
  private final boolean hasProcessInfo;
  private final boolean sortsKeys;
  private @Nullable AwkArray identifiers;
  private boolean hasWarnedOfCsv;
  private @Nullable String zoneName;
  private @Nullable Zone zone;

  Specials(RunState state, Host host, Sources sources) {
    this.state = state;
    this.host = host;
    this.sources = sources;
    sortsKeys = sources.options.has(Option.SORTED_KEYS);
    hasEnvironment = state.program.facts().sees(SpecialVariable.ENVIRON);
    hasProcessInfo = state.program.facts().sees(SpecialVariable.PROCINFO);
    for (SpecialVariable variable : SpecialVariable.values()) {
      set(variable, firstValue(variable));
    }
    if (state.language == Language.MAWK) {
      set(SpecialVariable.RSTART, Value.UNSET);
      set(SpecialVariable.RLENGTH, Value.UNSET);
    }
    if (hasEnvironment) {
      fillEnvironment();
    }
    if (hasProcessInfo) {
      fillProcessInfo();
    }
    if (state.program.facts().sees(SpecialVariable.FUNCTAB)) {
      fillFunctionTable();
    }
  }

  private static Value firstValue(SpecialVariable variable) {
    return switch (variable) {
      case NR, FNR, NF, RSTART, RLENGTH, ARGC, ARGIND, BINMODE, IGNORECASE, LINT -> Value.of(0);
      case FS, OFS -> Value.of(" ");
      case RS, ORS -> Value.of("\n");
      case INPUTMODE, FILENAME, ERRNO, FIELDWIDTHS, RT -> Value.of("");
      case SUBSEP -> Value.of("\034");
      case CONVFMT, OFMT -> Value.of("%.6g");
      case FPAT -> Value.of("[^[:space:]]+");
      case PREC -> Value.of(53);
      case ROUNDMODE -> Value.of("N");
      case TEXTDOMAIN -> Value.of("messages");
      case ARGV, ENVIRON, FUNCTAB, PROCINFO, SYMTAB -> new Value(new AwkArray(), 0);
    };
  }

  private void fillEnvironment() {
    // Sorted, so that a loop over ENVIRON has the same order everywhere.
    for (Map.Entry<String, String> entry : new TreeMap<>(host.environment).entrySet()) {
      array(SpecialVariable.ENVIRON)
          .put(Str.of(entry.getKey()), Value.of(new InputStr(ExactText.encode(entry.getValue()))));
    }
  }

  private void fillProcessInfo() {
    describe("FS", Value.of(state.settings.lines.splitMethod()));
    describe("platform", Value.of("posix"));
    describe("strftime", Value.of(TIME_LAYOUT));
    // Scripts test these to learn which gawk they are running in.
    describe("version", Value.of("5.2.1"));
    describe("api_major", Value.of(3));
    describe("api_minor", Value.of(2));
    describe("mpfr_version", Value.of("GNU MPFR 4.2.0"));
    describe("gmp_version", Value.of("GNU MP 6.2.1"));
    describe("prec_min", Value.of(1));
    describe("prec_max", Value.of(0x1p63));
    fillIdentifiers();

    if (sources.options.has(Option.CSV)) {
      describe("CSV", Value.of(1));
    }
    if (host.commandDirectory != null) {
      for (Map.Entry<String, Long> id : ProcessIds.current().entrySet()) {
        describe(id.getKey(), Value.of(id.getValue().doubleValue()));
      }
    }
  }

  private void fillIdentifiers() {
    identifiers = new AwkArray(true);
    for (String name : state.program.names().globals()) {
      identify(name, "untyped");
    }
    for (SpecialVariable variable : SpecialVariable.values()) {
      identify(variable.name(), variable.isArray() ? "array" : "scalar");
    }
    for (Builtin builtin : Builtin.values()) {
      if (builtin.isReserved()) {
        identify(builtin.word(), "builtin");
      }
    }
    for (String name : state.program.names().loadedFunctions().keySet()) {
      identify(name, "extension");
    }
    for (String name : state.program.functions().keySet()) {
      identify(name, "user");
    }
    describe("identifiers", new Value(identifiers, 0));
  }

  /** Sets an element of PROCINFO["identifiers"], which says what each name was before BEGIN. */
  void identify(String name, String kind) {
    if (identifiers != null && isListed(name)) {
      identifiers.put(Str.of(name), Value.of(kind));
    }
  }

  /** The lists of variables are gawk's, for a script that knows only those. */
  private boolean isListed(String name) {
    return !name.equals("INPUTMODE") || state.program.names().mentions(SpecialVariable.INPUTMODE);
  }

  private void fillFunctionTable() {
    List<String> names = new ArrayList<>(state.program.functions().keySet());
    names.addAll(state.program.names().loadedFunctions().keySet());
    for (Builtin builtin : Builtin.values()) {
      if (builtin.isReserved()) {
        names.add(builtin.word());
      }
    }
    for (String name : names) {
      array(SpecialVariable.FUNCTAB).put(Str.of(name), Value.of(name));
    }
  }

  /** Sets an element of PROCINFO. */
  void describe(String key, Value value) {
    if (hasProcessInfo) {
      array(SpecialVariable.PROCINFO).put(Str.of(key), value);
    }
  }

  /** Sets an element of PROCINFO to a list. */
  void describe(String key, List<Str> items) {
    AwkArray list = new AwkArray(true);
    for (Str item : items) {
      list.put(list.size() + 1L, Value.of(new InputStr(item)));
    }
    describe(key, new Value(list, 0));
  }

  /** As {@link #describe(String, List)}, for a list that has just grown by one item. */
  void describeNext(String key, List<Str> items) {
    Value known = array(SpecialVariable.PROCINFO).get(key);
    if (known != null && known.content() instanceof AwkArray list) {
      list.put(items.size(), Value.of(new InputStr(items.get(items.size() - 1))));
    } else if (hasProcessInfo) {
      describe(key, items);
    }
  }

  public Value value(SpecialVariable variable) {
    return new Value(state.values[variable.slot()], state.numbers[variable.slot()]);
  }

  public Str text(SpecialVariable variable) {
    return state.textOf(value(variable));
  }

  public AwkArray array(SpecialVariable variable) {
    return (AwkArray) state.values[variable.slot()];
  }

  /** Changes the value alone, as awk itself does. */
  public void set(SpecialVariable variable, Value value) {
    state.values[variable.slot()] = value.content();
    state.numbers[variable.slot()] = value.number();
  }

  public void set(SpecialVariable variable, double number) {
    state.values[variable.slot()] = Tag.NUMBER;
    state.numbers[variable.slot()] = number;
  }

  /** Changes the value and all that depends on it, as a script does. */
  public void assign(SpecialVariable variable, Value value) {
    SpecialSettings settings = state.settings;
    Str text = state.textOf(value).copy();
    set(variable, value);
    if (variable == SpecialVariable.OFS || variable == SpecialVariable.CONVFMT) {
      state.record.join();
    }
    if (state.language != Language.GAWK && !variable.isPosix()) {
      return;
    }
    switch (variable) {
      case NR, FNR -> set(variable, (double) (long) value.toNumber());
      case FS, FPAT, FIELDWIDTHS -> {
        warnIfCsv(variable, text);
        settings.lines.splitBy(variable, text);
        describe("FS", Value.of(settings.lines.splitMethod()));
      }
      case INPUTMODE -> sources.useMode(ExactText.decode(text));
      case RS -> settings.lines.separateRecordsBy(text);
      case OFS -> settings.outputFieldSeparator = new Separator(text);
      case ORS -> settings.outputRecordSeparator = new Separator(text);
      case SUBSEP -> settings.subscriptSeparator = new Separator(text);
      case CONVFMT -> settings.conversionFormat = NumberFormat.of(text, state.language);
      case OFMT -> settings.outputFormat = NumberFormat.of(text, state.language);
      case IGNORECASE ->
          settings.ignoreCase(Values.truth(value.content(), value.number(), state.language));
      default -> {}
    }
  }

  private void warnIfCsv(SpecialVariable variable, Str text) {
    Options options = sources.options;
    if (options.has(Option.CSV)
        && !hasWarnedOfCsv
        && !ExactText.decode(text).equals(options.value(Option.CSV))) {
      hasWarnedOfCsv = true;
      state.streams.warn(
          "assigning " + variable + " has no effect under --csv; give a delimiter to -F");
    }
  }

  public void setError(String reason) {
    state.control.heedInterrupt();
    state.control.poll();
    set(SpecialVariable.ERRNO, Value.of(reason));
    describe("errno", Value.of(SystemErrors.number(reason)));
  }

  public AwkArray symbolTable() {
    AwkArray table = new AwkArray();
    List<String> globals = state.program.names().globals();
    set(
        SpecialVariable.NF,
        !(state.record.row instanceof TextRow row) || row.hasPlainFields()
            ? state.record.row.countAll()
            : 0);
    for (int slot = 0; slot < globals.size(); slot++) {
      if (slot != SpecialVariable.SYMTAB.slot()
          && slot != SpecialVariable.FUNCTAB.slot()
          && isListed(globals.get(slot))) {
        table.put(Str.of(globals.get(slot)), new Value(state.values[slot], state.numbers[slot]));
      }
    }
    return table;
  }

  /**
   * The order for a {@code for} loop, as PROCINFO["sorted_in"] names it; null for the usual one.
   */
  public @Nullable String loopOrder() {
    Value order = hasProcessInfo ? array(SpecialVariable.PROCINFO).get("sorted_in") : null;
    if (order != null && order.content() instanceof Str name && !name.isEmpty()) {
      return name.toString();
    }
    return sortsKeys ? "@ind_num_asc" : null;
  }

  /** Whether a failure to write to this name should only set ERRNO. */
  public boolean isNonFatal(Str name) {
    return array(SpecialVariable.PROCINFO).get("NONFATAL") != null
        || setting(name, "NONFATAL") != null;
  }

  @Override
  public boolean isRetried(Str name) {
    return inputSetting(name, "RETRY") != null;
  }

  @Override
  public boolean maySetReadTimeout() {
    return hasProcessInfo;
  }

  @Override
  public long readTimeout(Str name) {
    Value millis = inputSetting(name, "READ_TIMEOUT");
    return millis == null || millis.content() instanceof AwkArray ? 0 : (long) millis.toNumber();
  }

  /** Standard input has one reader, whichever of its names the script uses. */
  private @Nullable Value inputSetting(Str name, String key) {
    Value own = setting(name, key);
    return own == null && name.toString().equals("-") ? setting(Str.of("/dev/stdin"), key) : own;
  }

  /** PROCINFO[name, key]. */
  private @Nullable Value setting(Str name, String key) {
    AwkArray info = array(SpecialVariable.PROCINFO);
    String subscript =
        ExactText.decode(name) + ExactText.decode(state.settings.subscriptSeparator) + key;
    int cell = info.cell(ExactText.encode(subscript), false);
    return cell == AwkArray.ABSENT ? null : info.get(cell);
  }

  public Str timeLayout() {
    Value layout = array(SpecialVariable.PROCINFO).get("strftime");
    return layout == null ? Str.of(TIME_LAYOUT) : state.textOf(layout);
  }

  public Zone timeZone() {
    String name = host.environment.get("TZ");
    if (hasEnvironment) {
      Value value = array(SpecialVariable.ENVIRON).get("TZ");
      name = value == null ? null : state.textOf(value).toString();
    }
    if (zone == null || !Objects.equals(name, zoneName)) {
      zone = Zone.of(name);
      zoneName = name;
    }
    return zone;
  }

  /** The environment for a command, with the script's changes to ENVIRON. */
  @Override
  public Map<String, String> environment() {
    if (!hasEnvironment) {
      return host.environment;
    }
    AwkArray array = array(SpecialVariable.ENVIRON);
    Map<String, String> environment = new HashMap<>();
    for (Keys keys = array.keys(); keys.hasNext(); ) {
      Str name = keys.next();
      environment.put(name.toString(), state.textOf(array.get(array.cell(name, false))).toString());
    }
    return environment;
  }
}
