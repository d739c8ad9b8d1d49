package io.mrawk.check.analysis;

import io.mrawk.check.analysis.VariableUse.Action;
import io.mrawk.check.analysis.VariableUse.Shape;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.CompoundAssignment;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.Increment;
import io.mrawk.syntax.Expression.IndirectCall;
import io.mrawk.syntax.Expression.Membership;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects every variable of a script and how each mention uses it. */
public final class ScriptVariables extends TreeWalker {
  private final Map<String, ScriptVariable> globals = new LinkedHashMap<>();
  private final IdentityHashMap<FunctionDefinition, Map<String, ScriptVariable>> parameters =
      new IdentityHashMap<>();

  private final IdentityHashMap<Expression.Variable, VariableUse> uses = new IdentityHashMap<>();
  private final List<ScriptVariable> all = new ArrayList<>();

  private @Nullable FunctionDefinition function;
  private Map<String, ScriptVariable> locals = Map.of();

  /** The variables that certainly have a value, and the order in which they got one. */
  private final Set<ScriptVariable> set = new HashSet<>();

  private final Deque<ScriptVariable> setOrder = new ArrayDeque<>();

  public static ScriptVariables of(Script script) {
    ScriptVariables variables = new ScriptVariables();
    variables.walkAll(script.parts());
    return variables;
  }

  public List<ScriptVariable> all() {
    return all;
  }

  public Optional<ScriptVariable> global(String name) {
    return Optional.ofNullable(globals.get(name));
  }

  /** The mentions that change a global variable. */
  public List<VariableUse> writesTo(String name) {
    return global(name).map(ScriptVariable::writes).orElse(List.of());
  }

  public ScriptVariable of(Expression.Variable mention) {
    return useAt(mention).variable();
  }

  public VariableUse useAt(Expression.Variable mention) {
    return Objects.requireNonNull(uses.get(mention));
  }

  public ScriptVariable parameter(FunctionDefinition owner, int index) {
    Map<String, ScriptVariable> named = Objects.requireNonNull(parameters.get(owner));
    return Objects.requireNonNull(named.get(owner.parameters().get(index).text()));
  }

  /** The variable in {@code a} or {@code a[i][j]}. */
  public static Expression.Variable root(Expression array) {
    return array instanceof Element element ? root(element.array()) : (Expression.Variable) array;
  }

  @Override
  public void walk(Rule rule) {
    super.walk(rule);
    forgetAfter(0);
  }

  @Override
  public void walk(FunctionDefinition definition) {
    function = definition;
    locals = new HashMap<>();
    for (Name parameter : definition.parameters()) {
      int position = locals.size();
      locals.computeIfAbsent(
          parameter.text(), name -> add(new ScriptVariable(name, definition, position)));
    }
    parameters.put(definition, locals);
    super.walk(definition);
    forgetAfter(0);
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.Delete delete) {
      use(delete.target(), Action.DELETE, Shape.ARRAY, null);
    } else if (statement instanceof Statement.Evaluate only
        && only.expression() instanceof Element) {
      use(only.expression(), Action.TOUCH, Shape.ARRAY, null);
    } else if (statement instanceof Statement.ForIn loop) {
      use(loop.array(), Action.READ, Shape.ARRAY, null);
      use(loop.variable(), Action.ITERATE, Shape.SCALAR, loop.array());
      walkConditional(loop.body());
    } else if (statement instanceof Statement.If choice) {
      ifChain(choice);
    } else if (statement instanceof Statement.While loop) {
      walk(loop.condition());
      walkConditional(loop.body());
    } else if (statement instanceof Statement.For loop) {
      Stream.ofNullable(loop.start()).forEach(this::walk);
      Stream.ofNullable(loop.condition()).forEach(this::walk);
      Stream.ofNullable(loop.step()).forEach(this::walkConditional);
      walkConditional(loop.body());
    } else if (statement instanceof Statement.Switch) {
      int mark = setOrder.size();
      super.walk(statement);
      forgetAfter(mark);
    } else {
      super.walk(statement);
    }
  }

  /** A variable that every branch sets is set after them. */
  private void ifChain(Statement.If choice) {
    List<Set<ScriptVariable>> branches = new ArrayList<>();
    for (Statement.Branch branch : choice.branches()) {
      walk(branch.condition());
      branches.add(walkConditional(branch.body()));
    }
    if (choice.otherwise() != null) {
      Set<ScriptVariable> common = walkConditional(choice.otherwise());
      branches.forEach(common::retainAll);
      common.stream().filter(set::add).forEach(setOrder::push);
    }
  }

  /** Walks a statement that may not run, and returns the variables that it sets if it does. */
  private Set<ScriptVariable> walkConditional(Statement body) {
    int mark = setOrder.size();
    walk(body);
    Set<ScriptVariable> gained = new HashSet<>();
    setOrder.stream().limit(setOrder.size() - mark).forEach(gained::add);
    forgetAfter(mark);
    return gained;
  }

  private void forgetAfter(int mark) {
    while (setOrder.size() > mark) {
      set.remove(setOrder.pop());
    }
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Variable || expression instanceof Element) {
      use(expression, Action.READ, Shape.SCALAR, null);
    } else if (expression instanceof Assignment assignment) {
      walk(assignment.value());
      use(assignment.target(), Action.ASSIGN, Shape.SCALAR, assignment.value());
    } else if (expression instanceof CompoundAssignment assignment) {
      walk(assignment.value());
      use(assignment.target(), Action.COUNT, Shape.SCALAR, null);
    } else if (expression instanceof Increment increment) {
      use(increment.target(), Action.COUNT, Shape.SCALAR, null);
    } else if (expression instanceof Membership membership) {
      membership.subscripts().forEach(this::walk);
      use(membership.array(), Action.READ, Shape.ARRAY, null);
    } else if (expression instanceof Getline getline) {
      getline(getline);
    } else if (expression instanceof Call call) {
      pass(call.arguments(), call);
    } else if (expression instanceof IndirectCall call) {
      walk(call.function());
      pass(call.arguments(), call);
    } else if (expression instanceof BuiltinCall call) {
      IntStream.range(0, call.arguments().size()).forEach(i -> argument(call, i));
    } else {
      super.walk(expression);
    }
  }

  private void getline(Getline getline) {
    if (getline.source() != null) {
      walk(getline.source().name());
    }
    if (getline.target() != null) {
      use(getline.target(), Action.FILL, Shape.SCALAR, getline);
    }
  }

  private void pass(List<Expression> arguments, Expression call) {
    arguments.forEach(argument -> use(argument, Action.PASS, Shape.EITHER, call));
  }

  private void argument(BuiltinCall call, int index) {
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
    if (!(whole instanceof Expression.Variable || whole instanceof Element)) {
      walk(whole);
      return;
    }
    for (Expression part = whole; part instanceof Element element; part = element.array()) {
      element.subscripts().forEach(this::walk);
    }
    Expression.Variable node = root(whole);
    ScriptVariable local = locals.get(node.name());
    ScriptVariable variable =
        local != null
            ? local
            : globals.computeIfAbsent(node.name(), name -> add(new ScriptVariable(name, null, 0)));
    boolean element = whole instanceof Element;
    Shape taken = element ? Shape.ARRAY : shape;
    VariableUse use =
        new VariableUse(
            variable, node, whole, action, taken, value, function, set.contains(variable));
    variable.uses.add(use);

    uses.put(node, use);
    if (!element && !use.reads() && set.add(variable)) {
      setOrder.push(variable);
    }
  }

  private ScriptVariable add(ScriptVariable variable) {
    all.add(variable);
    return variable;
  }
}
