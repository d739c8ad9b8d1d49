package io.mrawk.check.analysis;

import io.mrawk.check.analysis.VariableUse.Action;
import io.mrawk.check.analysis.VariableUse.Shape;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects every variable of a script and how each mention uses it. */
public final class ScriptVariables {
  public final List<ScriptVariable> all = new ArrayList<>();

  /** Each by its name; a parameter's follows its function's and a space. */
  private final Map<String, ScriptVariable> named = new HashMap<>();

  private final IdentityHashMap<Expression.Variable, VariableUse> uses = new IdentityHashMap<>();
  private @Nullable FunctionDefinition function;

  /** The variables that certainly have a value, and the order in which they got one. */
  private final Set<ScriptVariable> set = new HashSet<>();

  private final Deque<ScriptVariable> setOrder = new ArrayDeque<>();

  public ScriptVariables(Script script) {
    script.parts().forEach(part -> walkConditional(List.of(part)));
  }

  /** The mentions that change a global variable. */
  public List<VariableUse> writesTo(String name) {
    return named.containsKey(name) ? named.get(name).writes() : List.of();
  }

  public ScriptVariable of(Expression.Variable mention) {
    return useAt(mention).variable();
  }

  public VariableUse useAt(Expression.Variable mention) {
    return Objects.requireNonNull(uses.get(mention));
  }

  public ScriptVariable parameter(FunctionDefinition owner, int index) {
    return Objects.requireNonNull(named.get(key(owner, owner.parameters().get(index).text())));
  }

  private static String key(FunctionDefinition owner, String parameter) {
    return owner.name().text() + " " + parameter;
  }

  private void walk(@Nullable SyntaxNode node) {
    if (node instanceof Expression expression) {
      expression(expression);
    } else if (node instanceof Statement.Delete delete) {
      use(delete.target(), Action.DELETE, Shape.ARRAY, null);
    } else if (node instanceof Statement.Evaluate only && only.expression() instanceof Element) {
      use(only.expression(), Action.TOUCH, Shape.ARRAY, null);
    } else if (node instanceof Statement.ForIn loop) {
      use(loop.array(), Action.READ, Shape.ARRAY, null);
      use(loop.variable(), Action.ITERATE, Shape.SCALAR, loop.array());
      walkConditional(List.of(loop.body()));
    } else if (node instanceof Statement.If choice) {
      ifChain(choice);
    } else if (node instanceof Statement.While loop) {
      walk(loop.condition());
      walkConditional(List.of(loop.body()));
    } else if (node instanceof Statement.For loop) {
      walk(loop.start());
      walk(loop.condition());
      walkConditional(Stream.ofNullable(loop.step()).toList());
      walkConditional(List.of(loop.body()));
    } else if (node instanceof Statement.Switch) {
      walkConditional(node.parts());
    } else if (node instanceof FunctionDefinition definition) {
      enter(definition);
    } else if (node != null) {
      node.parts().forEach(this::walk);
    }
  }

  private void enter(FunctionDefinition definition) {
    function = definition;
    List<String> names = definition.parameterNames();
    for (int i = 0; i < names.size(); i++) {
      named.put(key(definition, names.get(i)), add(names.get(i), definition, i));
    }
    walk(definition.body());
  }

  /** A variable that every branch sets is set after them. */
  private void ifChain(Statement.If choice) {
    List<Set<ScriptVariable>> branches = new ArrayList<>();
    for (Statement.Branch branch : choice.branches()) {
      walk(branch.condition());
      branches.add(walkConditional(List.of(branch.body())));
    }
    Set<ScriptVariable> common = walkConditional(Stream.ofNullable(choice.otherwise()).toList());
    branches.forEach(common::retainAll);
    common.stream().filter(set::add).forEach(setOrder::push);
  }

  /** Walks code that may not run, and returns the variables that it sets if it does. */
  private Set<ScriptVariable> walkConditional(List<? extends SyntaxNode> code) {
    int mark = setOrder.size();
    code.forEach(this::walk);
    Set<ScriptVariable> gained = new HashSet<>();
    while (setOrder.size() > mark) {
      gained.add(setOrder.pop());
    }
    gained.forEach(set::remove);
    return gained;
  }

  private void expression(Expression expression) {
    if (expression.root() instanceof Expression.Variable) {
      use(expression, Action.READ, Shape.SCALAR, null);
    } else if (expression instanceof Expression.Assignment assignment) {
      walk(assignment.value());
      use(assignment.target(), Action.ASSIGN, Shape.SCALAR, assignment.value());
    } else if (expression instanceof Expression.Change change) {
      change.operands().stream().skip(1).forEach(this::walk);
      use(change.target(), Action.COUNT, Shape.SCALAR, null);
    } else if (expression instanceof Expression.Membership test) {
      test.subscripts().forEach(this::walk);
      use(test.array(), Action.READ, Shape.ARRAY, null);
    } else if (expression instanceof Expression.Getline getline && getline.target() != null) {
      walk(getline.source() == null ? null : getline.source().name());
      use(getline.target(), Action.FILL, Shape.SCALAR, getline);
    } else if (expression instanceof Expression.Call call) {
      call.arguments().forEach(argument -> use(argument, Action.PASS, Shape.EITHER, call));
    } else if (expression instanceof Expression.IndirectCall call) {
      walk(call.function());
      call.arguments().forEach(argument -> use(argument, Action.PASS, Shape.EITHER, call));
    } else if (expression instanceof Expression.BuiltinCall call) {
      IntStream.range(0, call.arguments().size()).forEach(i -> argument(call, i));
    } else {
      expression.operands().forEach(this::walk);
    }
  }

  private void argument(Expression.BuiltinCall call, int index) {
    Expression argument = call.arguments().get(index);
    switch (call.function().argument(index)) {
      case SORTED -> {
        boolean inPlace = call.function().refills(index, call.arguments().size());
        use(argument, inPlace ? Action.EDIT : Action.READ, Shape.ARRAY, call);
      }
      case REFILLED -> use(argument, Action.FILL, Shape.ARRAY, call);
      case INSPECTED -> use(argument, Action.INSPECT, Shape.EITHER, null);
      case MEASURED, TRAVERSED -> use(argument, Action.READ, Shape.EITHER, null);
      case ASSIGNED -> use(argument, Action.EDIT, Shape.SCALAR, call);
      case VALUE, REGEX, ORDER, TIME -> walk(argument);
    }
  }

  private void use(Expression whole, Action action, Shape shape, @Nullable Expression value) {
    if (!(whole.root() instanceof Expression.Variable node)) {
      walk(whole);
      return;
    }
    whole.allSubscripts().forEach(this::walk);
    ScriptVariable variable = function == null ? null : named.get(key(function, node.name()));
    if (variable == null) {
      variable = named.computeIfAbsent(node.name(), name -> add(name, null, 0));
    }
    Shape taken = whole instanceof Element ? Shape.ARRAY : shape;
    boolean isSet = set.contains(variable);
    VariableUse use = new VariableUse(variable, node, whole, action, taken, value, function, isSet);
    variable.uses.add(use);
    uses.put(node, use);
    if (!(whole instanceof Element) && !use.reads() && set.add(variable)) {
      setOrder.push(variable);
    }
  }

  private ScriptVariable add(String name, @Nullable FunctionDefinition owner, int position) {
    all.add(new ScriptVariable(name, owner, position));
    return all.get(all.size() - 1);
  }
}
