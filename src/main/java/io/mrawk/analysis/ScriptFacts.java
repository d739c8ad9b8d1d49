package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a script names, reads, writes and does, as far as its text shows. The evaluator, the driver
 * and the checker all ask this, so none of them parses or resolves the script again.
 */
public final class ScriptFacts {
  private static final Set<String> STANDARD_INPUT = Set.of("-", "/dev/stdin", "/dev/fd/0");
  private static final Set<String> STANDARD_OUTPUTS = Set.of("/dev/stdout", "/dev/stderr");

  /** Null unless the script is built for a profile. */
  public final @Nullable Sites sites;

  private final Parsed parsed;
  private final Resolution names;
  private final Map<String, FunctionDefinition> functions = new LinkedHashMap<>();
  private final List<Redirect> destinations = new ArrayList<>();
  private final Set<Str> assignedColumns = new LinkedHashSet<>();
  private final Map<String, List<Expression.Call>> called = new LinkedHashMap<>();
  private final Set<String> assigned = new HashSet<>();
  private boolean hasInputRules;
  private boolean getsStandardInput;
  private boolean getsComputedFile;
  private boolean commandsInheritInput;
  private boolean writesFilesOrRunsCommands;
  private boolean runsCommands;
  private boolean callsIndirectly;
  private boolean functionsSetPrinting;
  private int lastField;
  private boolean joinsFields;
  private final boolean readsLastRecord;

  /** This recurses over the tree, so it needs a {@link DeepStack}. */
  public ScriptFacts(Parsed parsed) {
    this(parsed, false);
  }

  public ScriptFacts(Parsed parsed, boolean isProfiled) {
    sites = isProfiled ? new Sites(parsed.script()) : null;
    this.parsed = parsed;
    this.names = Resolver.resolve(parsed.script());
    for (SyntaxNode part : parsed.script().parts()) {
      for (SyntaxNode node : Tree.nodes(List.of(part))) {
        functionsSetPrinting |= part instanceof FunctionDefinition && setsPrinting(node);
        noteAssigned(node);
        note(node);
      }
    }
    readsLastRecord = getsStandardInput || RecordUse.isInEndRules(parsed.script(), functions);
  }

  public Parsed parsed() {
    return parsed;
  }

  public Resolution names() {
    return names;
  }

  /** The script's functions by name, in order. Of two with one name, the first counts. */
  public Map<String, FunctionDefinition> functions() {
    return Collections.unmodifiableMap(functions);
  }

  /** The script's own function that a node calls by name, if it does. */
  public @Nullable FunctionDefinition functionCalledBy(SyntaxNode node) {
    return node instanceof Expression.Call call ? functions.get(call.function().text()) : null;
  }

  public @Nullable Builtin builtinCalledBy(SyntaxNode node) {
    return node instanceof Expression expression
        ? parsed.script().builtinCalledBy(expression)
        : null;
  }

  /** All the nodes of some code, with those of each function after its first call. */
  public List<SyntaxNode> reachedFrom(List<? extends SyntaxNode> code) {
    List<SyntaxNode> reached = new ArrayList<>();
    Set<String> followed = new HashSet<>();
    // The next node is the last. Recursion would overflow on a long chain of calls.
    List<SyntaxNode> pending = new ArrayList<>(code);
    Collections.reverse(pending);
    while (!pending.isEmpty()) {
      SyntaxNode node = pending.remove(pending.size() - 1);
      reached.add(node);
      List<? extends SyntaxNode> parts = node.parts();
      for (int i = parts.size() - 1; i >= 0; i--) {
        pending.add(parts.get(i));
      }
      FunctionDefinition function = functionCalledBy(node);
      if (function != null && followed.add(function.name().text())) {
        pending.add(function);
      }
    }
    return reached;
  }

  /**
   * The statements that print a table's rows, for a header that must name their columns: those that
   * print to standard output while the input is read, or if there are none, those of END.
   */
  public List<Statement.Print> tablePrints() {
    List<Rule> reading = new ArrayList<>();
    for (Rule rule : parsed.script().rules()) {
      if (rule.kind() != Rule.Kind.BEGIN && rule.kind() != Rule.Kind.END) {
        reading.add(rule);
      }
    }
    List<Statement.Print> prints = printsOf(reading);
    return prints.isEmpty() ? printsOf(parsed.script().rules(Rule.Kind.END)) : prints;
  }

  private List<Statement.Print> printsOf(List<Rule> rules) {
    List<Statement.Print> prints = new ArrayList<>();
    for (SyntaxNode node : reachedFrom(rules)) {
      SyntaxNode statement = node instanceof Rule rule ? rule.body() : node;
      if (statement instanceof Statement.Print print && print.destination() == null) {
        prints.add(print);
      }
    }
    return prints;
  }

  /** Each file or command that a print is redirected to. */
  public List<Redirect> destinations() {
    return Collections.unmodifiableList(destinations);
  }

  public static boolean isStandardInput(String file) {
    return STANDARD_INPUT.contains(file);
  }

  /** Whether the script calls a function of this name that is not reserved. */
  public boolean calls(String function) {
    return called.containsKey(function);
  }

  /** Those calls, in the order of the text. Leave the list as it is. */
  public List<Expression.Call> callsOf(String function) {
    return called.getOrDefault(function, List.of());
  }

  /** Null if every function that the script calls is its own or a built-in one. */
  public Expression.@Nullable Call firstUndefinedCall() {
    for (List<Expression.Call> calls : called.values()) {
      Expression.Call call = calls.get(0);
      if (functionCalledBy(call) == null && builtinCalledBy(call) == null) {
        return call;
      }
    }
    return null;
  }

  /** Whether a name is assigned anywhere in the script, or is a parameter. */
  public boolean assigns(String variable) {
    return assigned.contains(variable);
  }

  /** Whether any rule makes awk read the main input, as all but BEGIN do. */
  public boolean hasInputRules() {
    return hasInputRules;
  }

  /** Whether a {@code getline} might read the main input or standard input. */
  public boolean mayGetInput() {
    return getsStandardInput || getsComputedFile;
  }

  /** Whether the script never reads its standard input, but runs a command that inherits it. */
  public boolean leavesInputToCommands() {
    return commandsInheritInput && !hasInputRules && !getsStandardInput;
  }

  /** Whether the script might start a command that inherits its standard input. */
  public boolean commandsMayReadInput() {
    return commandsInheritInput || callsIndirectly;
  }

  /** Whether the script might write to a file or start a command. */
  public boolean writesFilesOrRunsCommands() {
    return writesFilesOrRunsCommands || runsCommands || callsIndirectly;
  }

  /** Whether the script has a pipe, a coprocess or a call of {@code system}. */
  public boolean runsCommands() {
    return runsCommands;
  }

  /** The highest field that the script names by number; the most possible if it uses others. */
  public int lastField() {
    return lastField;
  }

  /** The names in assignments such as {@code $"name" = value}, in the order of the text. */
  public Set<Str> assignedColumns() {
    return Collections.unmodifiableSet(assignedColumns);
  }

  /** Whether the script makes rows with OFS, by changing a field or by printing a list. */
  public boolean joinsFields() {
    return joinsFields;
  }

  /** Whether working these out might change OFS or OFMT, as an operand that getline passes may. */
  public boolean mayChangePrinting(List<Expression> expressions) {
    boolean may =
        functionsSetPrinting || getsStandardInput || names.mentions(SpecialVariable.SYMTAB);
    for (SyntaxNode node : Tree.nodes(expressions)) {
      may |= setsPrinting(node);
    }
    return may;
  }

  private static boolean setsPrinting(SyntaxNode node) {
    return node.assigned() instanceof Expression.Variable variable
        && (variable.name().equals("OFS") || variable.name().equals("OFMT"));
  }

  /** Whether the script might look at a record after the input that it came from has ended. */
  public boolean readsLastRecord() {
    return readsLastRecord;
  }

  /** Whether the script can see a special variable, by its name or through SYMTAB. */
  public boolean sees(SpecialVariable variable) {
    return names.mentions(variable) || names.mentions(SpecialVariable.SYMTAB);
  }

  /** Whether the script may recurse, or nests too deeply for an ordinary thread's stack. */
  public boolean needsDeepStack() {
    CallNesting nesting = new CallNesting(this);
    boolean isDeep = false;
    for (SyntaxNode part : parsed.script().parts()) {
      isDeep = isDeep || nesting.isDeep(part, 0);
    }
    return isDeep;
  }

  private static boolean isAmong(Set<String> files, Expression name) {
    return name instanceof Expression.StringLiteral text && files.contains(text.value().toString());
  }

  private void note(SyntaxNode node) {
    if (node instanceof FunctionDefinition function) {
      functions.putIfAbsent(function.name().text(), function);
      assigned.addAll(function.parameterNames());
    } else if (node instanceof Rule rule) {
      hasInputRules |= rule.kind() != Rule.Kind.BEGIN;
    } else if (node instanceof Statement.Print print) {
      notePrint(print);
    } else if (node instanceof Expression.Call call) {
      called.putIfAbsent(call.function().text(), new ArrayList<>());
      callsOf(call.function().text()).add(call);
    } else if (node instanceof Expression.Getline getline) {
      noteGetline(getline.source());
    } else if (node instanceof Expression.Field field) {
      lastField =
          field.fieldNumber() < 0 ? Integer.MAX_VALUE : Math.max(lastField, field.fieldNumber());
    } else if (node instanceof Expression.Variable variable && variable.name().equals("NF")) {
      lastField = Integer.MAX_VALUE;
    }
    callsIndirectly |= node instanceof Expression.IndirectCall;
    Builtin builtin = builtinCalledBy(node);
    if (builtin != null) {
      commandsInheritInput |= builtin.has(Effect.RUNS_COMMANDS);
      runsCommands |= builtin.has(Effect.RUNS_COMMANDS);
      writesFilesOrRunsCommands |= builtin.has(Effect.WRITES_FILES);
    }
  }

  private void noteAssigned(SyntaxNode node) {
    if (node.assigned() instanceof Expression.Field field) {
      joinsFields |= !field.isRecord();
      if (node instanceof Expression.Assignment
          && field.index() instanceof Expression.StringLiteral name
          && !name.value().isEmpty()) {
        assignedColumns.add(name.value());
      }
    } else if (node.assigned() instanceof Expression.Variable variable) {
      assigned.add(variable.name());
      joinsFields |= variable.name().equals("NF");
    }
  }

  private void notePrint(Statement.Print print) {
    joinsFields |= !print.formatted() && print.arguments().size() > 1;
    Redirect to = print.destination();
    if (to != null) {
      destinations.add(to);
      runsCommands |= !to.kind().isFile();
      writesFilesOrRunsCommands |= !isAmong(STANDARD_OUTPUTS, to.name());
    }
  }

  private void noteGetline(@Nullable Redirect source) {
    if (source == null) {
      getsStandardInput = true;
    } else if (source.kind() == Redirect.Kind.FILE) {
      getsStandardInput |= isAmong(STANDARD_INPUT, source.name());
      getsComputedFile |= !(source.name() instanceof Expression.StringLiteral);
    } else {
      runsCommands = true;
      commandsInheritInput |= source.kind() == Redirect.Kind.PIPE;
    }
  }
}
