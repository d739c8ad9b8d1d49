package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the one key through which some code reaches all its carried arrays. That is the first
 * subscript of each of their elements, or the first several. A parameter stands for its argument.
 */
final class KeyFinder extends TreeWalker {
  /** What the subscripts of the elements so far start with; null before the first. */
  @Nullable List<Expression> key;

  /** The most subscripts that one of those elements has between its first brackets. */
  int mostSubscripts;

  @Nullable Obstacle obstacle;

  private final Halves halves;

  /** Null for a loop in END, whose key is its variable. */
  private final @Nullable Step step;

  private final BitSet keyed;

  /** The current function's parameters, each with its argument unless the function changes it. */
  private Map<String, @Nullable Expression> arguments = Map.of();

  private final Set<String> followed = new HashSet<>();
  private @Nullable Expression first;

  KeyFinder(Halves halves, Step step) {
    this.halves = halves;
    this.step = step;
    keyed = halves.keyedArrays();
    walkAll(step.parts);
  }

  KeyFinder(Halves halves, Statement.ForIn loop) {
    this.halves = halves;
    step = null;
    keyed = halves.keyedArrays();
    key = List.of(loop.variable());
    first = loop.variable();
    walk(loop.body());
  }

  @Override
  public void walk(Statement statement) {
    if (!halves.findings.unreached.contains(statement)) {
      super.walk(statement);
    }
  }

  @Override
  public void walk(Expression expression) {
    if (halves.findings.unreached.contains(expression)) {
      return;
    }
    FunctionDefinition callee = halves.facts.functionCalledBy(expression);
    if (expression instanceof Expression.Element element && isKeyed(element.array())) {
      reach(element.subscripts(), expression);
    } else if (expression instanceof Expression.Membership test && isKeyed(test.array())) {
      reach(test.subscripts(), expression);
    } else if (callee != null) {
      call(callee, expression.operands());
    } else if (isKeyed(expression)) {
      refuse(
          expression,
          "this uses all of '" + expression.text() + "', and a reducer holds one key of it");
    } else {
      super.walk(expression);
    }
  }

  private boolean isKeyed(Expression array) {
    return resolved(array) instanceof Expression.Variable global
        && keyed.get(halves.facts.names().globalSlot(global.name()));
  }

  /** The expression as code outside any function would write it, or null if it cannot. */
  private @Nullable Expression resolved(Expression expression) {
    if (expression.bare() instanceof Expression.Variable variable) {
      return arguments.containsKey(variable.name()) ? arguments.get(variable.name()) : variable;
    }
    for (Expression operand : expression.operands()) {
      Expression inner = resolved(operand);
      if (inner == null
          || (operand.bare() instanceof Expression.Variable local
              && arguments.containsKey(local.name()))) {
        return null;
      }
    }
    return expression;
  }

  private void reach(List<Expression> subscripts, Expression element) {
    mostSubscripts = Math.max(mostSubscripts, subscripts.size());
    List<Expression> shared = new ArrayList<>();
    for (Expression subscript : subscripts) {
      Expression own = resolved(subscript);
      int position = shared.size();
      if (own == null
          || !isKnownToPart(own)
          || (key != null && (position == key.size() || !Parts.same(own, key.get(position))))) {
        break;
      }
      shared.add(own);
    }
    if (!shared.isEmpty()) {
      key = shared;
      first = first == null ? element : first;
    } else if (first == null) {
      refuse(element, "the key of this element does not come from the record alone");
    } else {
      refuse(
          element,
          "this element is not reached by the key of '"
              + first.text()
              + "', and a reducer holds one key at a time");
    }
    walkAll(subscripts);
  }

  /** Whether the part that has the record can work it out, to choose the reducer. */
  private boolean isKnownToPart(Expression subscript) {
    Uses uses = halves.uses.of(subscript);
    if (step == null) {
      return true;
    }
    boolean seesSameRecord =
        !step.changesRecord()
            || !uses.has(Uses.Act.READS_RECORD)
            || step.beforeChange.contains(subscript);
    return halves.isIndependent(uses)
        && seesSameRecord
        && !(uses.has(Uses.Act.CALLS)
            && halves.uses.of(List.of(subscript), step.captured).has(Uses.Act.CALLS));
  }

  private void call(FunctionDefinition function, List<Expression> given) {
    Set<String> changed = changedIn(function);
    Map<String, @Nullable Expression> bound = new HashMap<>();
    StringBuilder binding = new StringBuilder(function.name().text());
    for (int i = 0; i < Math.max(given.size(), function.parameters().size()); i++) {
      Expression argument = i < given.size() ? given.get(i) : null;
      boolean isParameter = i < function.parameters().size();
      if (argument != null && !(isParameter && isKeyed(argument))) {
        walk(argument);
      }
      if (isParameter) {
        String parameter = function.parameters().get(i).text();
        Expression value =
            argument == null || changed.contains(parameter) ? null : resolved(argument);
        bound.put(parameter, value);
        binding.append(' ').append(value == null ? -1 : value.span().start());
      }
    }
    if (followed.add(binding.toString())) {
      Map<String, @Nullable Expression> outer = arguments;
      arguments = bound;
      walk(function);
      arguments = outer;
    }
  }

  private static Set<String> changedIn(FunctionDefinition function) {
    Set<String> names = new HashSet<>();
    for (SyntaxNode node : function.nodes()) {
      if (node.assigned() instanceof Expression.Variable variable) {
        names.add(variable.name());
      }
    }
    return names;
  }

  private void refuse(Expression place, String reason) {
    String help =
        step == null
            ? "print what each key has, and compare, count or join the keys in a second job or with sort"
            : "make the shared key the first subscript of each array, as in seen[city, user] and n[city]";
    obstacle = obstacle == null ? new Obstacle(place.span(), reason, help) : obstacle;
  }
}
