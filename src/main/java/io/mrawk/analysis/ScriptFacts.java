package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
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
  private final Map<String, Expression.Call> called = new LinkedHashMap<>();
  private final Set<String> assigned = new HashSet<>();
  private boolean hasInputRules;
  private boolean getsStandardInput;
  private boolean getsComputedFile;
  private boolean commandsInheritInput;
  private boolean writesFilesOrRunsCommands;
  private boolean runsCommands;
  private boolean callsIndirectly;
  private int lastField;
  private boolean joinsFields;

  /** This recurses over the tree, so it needs a {@link DeepStack}. */
  public ScriptFacts(Parsed parsed) {
    this(parsed, false);
  }

  public ScriptFacts(Parsed parsed, boolean isProfiled) {
    sites = isProfiled ? new Sites(parsed.script()) : null;
    this.parsed = parsed;
    this.names = Resolver.resolve(parsed.script());
    new Finder().walk(parsed.script());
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

  /** Null if every function that the script calls is its own or a built-in one. */
  public Expression.@Nullable Call firstUndefinedCall() {
    for (Expression.Call call : called.values()) {
      if (!functions.containsKey(call.function().text())
          && parsed.script().builtinCalledBy(call) == null) {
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

  /** Whether the script can see a special variable, by its name or through SYMTAB. */
  public boolean sees(SpecialVariable variable) {
    return names.mentions(variable) || names.mentions(SpecialVariable.SYMTAB);
  }

  /** Whether the script may recurse, or nests too deeply for an ordinary thread's stack. */
  public boolean needsDeepStack() {
    return new CallNesting(this).isDeep();
  }

  /** The variable, element or field that an expression itself assigns, if any. */
  public static @Nullable Expression targetOf(Expression expression) {
    if (expression instanceof Expression.Change change) {
      return change.target();
    }
    if (expression instanceof Expression.Getline getline) {
      return getline.target();
    }
    return expression instanceof Expression.BuiltinCall call ? call.target() : null;
  }

  private static boolean isAmong(Set<String> files, Expression name) {
    return name instanceof Expression.StringLiteral text && files.contains(text.value().toString());
  }

  private final class Finder extends TreeWalker {
    @Override
    public void walk(FunctionDefinition function) {
      functions.putIfAbsent(function.name().text(), function);
      for (Name parameter : function.parameters()) {
        assigned.add(parameter.text());
      }
      super.walk(function);
    }

    @Override
    public void walk(Rule rule) {
      hasInputRules |= rule.kind() != Rule.Kind.BEGIN;
      super.walk(rule);
    }

    @Override
    public void walk(Statement statement) {
      if (statement instanceof Statement.ForIn loop) {
        assigned.add(loop.variable().name());
      }
      joinsFields |=
          statement instanceof Statement.Print list
              && !list.formatted()
              && list.arguments().size() > 1;
      if (statement instanceof Statement.Print print && print.destination() != null) {
        Redirect to = print.destination();
        destinations.add(to);
        runsCommands |= !to.kind().isFile();
        writesFilesOrRunsCommands |= !isAmong(STANDARD_OUTPUTS, to.name());
      }
      super.walk(statement);
    }

    @Override
    public void walk(Expression expression) {
      noteChangedField(expression);
      if (expression instanceof Expression.Call call) {
        called.putIfAbsent(call.function().text(), call);
      }
      if (expression instanceof Expression.Getline getline) {
        noteGetline(getline.source());
      } else if (expression instanceof Expression.Field field) {
        noteField(field.index());
      } else if (expression instanceof Expression.Variable variable) {
        lastField = variable.name().equals("NF") ? Integer.MAX_VALUE : lastField;
      } else if (expression instanceof Expression.IndirectCall) {
        callsIndirectly = true;
      }
      Builtin called = parsed.script().builtinCalledBy(expression);
      if (called != null) {
        commandsInheritInput |= called.has(Effect.RUNS_COMMANDS);
        runsCommands |= called.has(Effect.RUNS_COMMANDS);
        writesFilesOrRunsCommands |= called.has(Effect.WRITES_FILES);
      }
      super.walk(expression);
    }

    private void noteChangedField(Expression expression) {
      Expression target = targetOf(expression);
      if (target instanceof Expression.Field field) {
        joinsFields |=
            !(field.index() instanceof Expression.NumberLiteral number && number.value() == 0);
        if (expression instanceof Expression.Assignment
            && field.index() instanceof Expression.StringLiteral name
            && !name.value().isEmpty()) {
          assignedColumns.add(name.value());
        }
      } else if (target instanceof Expression.Variable variable) {
        assigned.add(variable.name());
        joinsFields |= variable.name().equals("NF");
      }
    }

    private void noteField(Expression index) {
      lastField =
          index instanceof Expression.NumberLiteral constant && constant.value() >= 0
              ? Math.max(lastField, (int) constant.value())
              : Integer.MAX_VALUE;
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
}
