package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each global name its meaning. A name is local if it is a parameter of its function. */
public final class Resolver {

  private final Map<String, Builtin> loadedFunctions;
  private final Map<String, Integer> globalSlots = new LinkedHashMap<>();
  private final Set<String> mentioned = new HashSet<>();

  private final Map<String, Span> functions = new HashMap<>();
  private final List<Problem> problems = new ArrayList<>();
  private Set<String> parameters = Set.of();

  private Resolver(Map<String, Builtin> loadedFunctions) {
    this.loadedFunctions = loadedFunctions;
  }

  /**
   * Finds the errors for which gawk refuses a whole program. Those that gawk reports only when
   * execution reaches them, such as a call of an unknown function, are not among them.
   */
  public static Resolution resolve(Script script) {
    Resolver resolver = new Resolver(script.loadedFunctions());
    for (SpecialVariable variable : SpecialVariable.values()) {
      resolver.globalSlots.put(variable.name(), variable.slot());
    }
    for (FunctionDefinition function : script.functions()) {
      resolver.define(function);
    }
    List<SyntaxNode> nodes = Tree.nodes(script.parts());
    for (SyntaxNode node : nodes) {
      resolver.resolve(node);
    }
    for (SyntaxNode part : script.parts()) {
      Rule.Kind phase = part instanceof Rule rule ? rule.kind() : null;
      new Placement(resolver.problems, phase).check(part, false, false);
    }
    Operands operands = new Operands(resolver.problems);
    for (SyntaxNode node : nodes) {
      operands.check(node);
    }
    return new Resolution(
        List.copyOf(resolver.globalSlots.keySet()),
        Collections.unmodifiableMap(resolver.globalSlots),
        Set.copyOf(resolver.mentioned),
        resolver.loadedFunctions,
        List.copyOf(resolver.problems));
  }

  private void define(FunctionDefinition function) {
    String name = function.name().text();
    Span span = function.name().span();
    Span first = functions.get(name);
    if (first != null) {
      clash(
          span,
          "function '" + name + "' is defined twice",
          "rename or remove one; the first is at " + first.source().name() + ":" + first.line());
    } else if (loadedFunctions.containsKey(name)) {
      String extension = loadedFunctions.get(name).origin.word();
      clash(
          span,
          "function '" + name + "' is also in the extension '" + extension + "'",
          "rename it, or do not load the extension");
    } else if (globalSlots.containsKey(name)) {
      clash(span, "'" + name + "' is a built-in variable", "give the function another name");
    } else {
      functions.put(name, span);
    }
  }

  private void enter(FunctionDefinition function) {
    parameters = new HashSet<>();
    for (Name parameter : function.parameters()) {
      String name = parameter.text();
      String help = "give the parameter another name";
      if (!parameters.add(name)) {
        clash(parameter.span(), "parameter '" + name + "' is listed twice", help);
      } else if (name.equals(function.name().text())) {
        clash(parameter.span(), "parameter '" + name + "' has its function's name", help);
      } else if (isReservedVariable(name)) {
        clash(parameter.span(), "built-in variable '" + name + "' cannot be a parameter", help);
      }
    }
  }

  private static boolean isReservedVariable(String name) {
    SpecialVariable variable = SpecialVariable.named(name);
    return variable != null
        && variable != SpecialVariable.SYMTAB
        && variable != SpecialVariable.FUNCTAB;
  }

  /** The rules come first, so a function's parameters hold until the next function. */
  private void resolve(SyntaxNode node) {
    if (node instanceof FunctionDefinition function) {
      enter(function);
    } else if (node instanceof Expression.Variable variable
        && !parameters.contains(variable.name())) {
      use(variable);
    } else if (node instanceof Expression.Call call) {
      call(call.function());
    } else if (node instanceof Expression.IndirectCall call
        && isReservedVariable(call.function().name())) {
      String message = "built-in variable '" + call.function().name() + "' cannot be called";
      clash(call.function().span(), message, "copy it to another variable first");
    }
  }

  private void use(Expression.Variable variable) {
    String name = variable.name();

    if (isFunction(name)) {
      clash(
          variable.span(),
          "'" + name + "' is a function, but is used as a variable",
          "to call it, put '(' straight after its name, with no space");
    } else if (mentioned.add(name)) {
      globalSlots.putIfAbsent(name, globalSlots.size());
    }
  }

  private void call(Name function) {
    String name = function.text();
    if (parameters.contains(name) || (!isFunction(name) && globalSlots.containsKey(name))) {
      clash(
          function.span(),
          "'" + name + "' is a variable, but is called as a function",
          "to concatenate, put a space before the '('; to call the function that it names, write @"
              + name);
    }
  }

  private boolean isFunction(String name) {
    return functions.containsKey(name) || loadedFunctions.containsKey(name);
  }

  private void clash(Span span, String message, String help) {
    problems.add(Problem.error(span, ErrorCodes.NAME_CLASH, message, help));
  }
}
