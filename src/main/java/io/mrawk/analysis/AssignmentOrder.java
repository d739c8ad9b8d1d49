package io.mrawk.analysis;

import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the assignments that can tell whether their target or their value is worked out first, such
 * as {@code id[$1] = length(id)} and {@code a[++n] = n}. It errs on the side of finding too many.
 */
public final class AssignmentOrder {
  /** Stands for the record, its fields, and all the variables that awk itself sets. */
  private static final String BUILT_IN = "$";

  /** What any call may do. */
  private final Uses calls = new Uses();

  public AssignmentOrder(Script script) {
    for (FunctionDefinition function : script.functions()) {
      Uses body = new Uses();
      body.walk(function);
      for (Name parameter : function.parameters()) {
        body.named.remove(parameter.text());
        body.changed.remove(parameter.text());
        body.searched.remove(parameter.text());
      }
      calls.add(body);
    }
  }

  public boolean matters(Expression target, Expression value) {
    Uses ofValue = usesOf(List.of(value));
    List<Expression> subscripts = target.operands();
    if (target instanceof Expression.Element element) {
      if (ofValue.searched.contains(nameOf(element))) {
        return true;
      }
      subscripts = element.subscripts();
    }
    Uses ofTarget = usesOf(subscripts);
    return !Collections.disjoint(ofTarget.changed, ofValue.named)
        || !Collections.disjoint(ofValue.changed, ofTarget.named);
  }

  private Uses usesOf(List<Expression> expressions) {
    Uses uses = new Uses();
    for (Expression expression : expressions) {
      uses.walk(expression);
    }
    if (uses.hasCall) {
      uses.add(calls);
    }
    return uses;
  }

  /** Null unless the expression is a variable, an element or a field. */
  private static @Nullable String nameOf(Expression place) {
    if (place instanceof Expression.Variable variable) {
      return SpecialVariable.named(variable.name()) == null ? variable.name() : BUILT_IN;
    }
    if (place instanceof Expression.Element element) {
      return nameOf(element.array());
    }
    return place instanceof Expression.Field ? BUILT_IN : null;
  }

  private static final class Uses extends TreeWalker {
    final Set<String> named = new HashSet<>();
    final Set<String> changed = new HashSet<>();

    /** The arrays in which a new key would be noticed. */
    final Set<String> searched = new HashSet<>();

    boolean hasCall;

    void add(Uses other) {
      named.addAll(other.named);
      changed.addAll(other.changed);
      searched.addAll(other.searched);
    }

    @Override
    public void walk(Statement statement) {
      if (statement instanceof Statement.ForIn loop) {
        note(loop.variable(), changed);
        note(loop.array(), searched);
      } else if (statement instanceof Statement.Delete delete) {
        note(delete.target(), changed);
      }
      super.walk(statement);
    }

    @Override
    public void walk(Expression expression) {
      note(expression, named);
      if (expression instanceof Expression.Change change) {
        note(change.target(), changed);
      } else if (expression instanceof Expression.Membership test) {
        note(test.array(), searched);
      } else if (expression instanceof Expression.RegexLiteral) {
        named.add(BUILT_IN);
      } else if (expression instanceof Expression.Getline getline) {
        mayChange(getline.operands());
      } else if (expression instanceof Expression.BuiltinCall call) {
        builtin(call.function(), call.arguments());
      } else if (expression instanceof Expression.Call call) {
        hasCall = true;
        wholeArrays(call.arguments(), searched);
        wholeArrays(call.arguments(), changed);
      }
      super.walk(expression);
    }

    private void builtin(Builtin function, List<Expression> arguments) {
      if (function.has(Effect.SETS_MATCH)
          || function.has(Effect.CHANGES_STATE)
          || function.positionOf(Argument.ASSIGNED) >= 0
          || function.isGiven(Argument.REFILLED, arguments.size())) {
        mayChange(arguments);
      } else if (function.argument(0) == Argument.MEASURED) {
        named.add(BUILT_IN);
        wholeArrays(arguments, searched);
      }
    }

    private void mayChange(List<Expression> operands) {
      named.add(BUILT_IN);
      changed.add(BUILT_IN);
      for (Expression operand : operands) {
        note(operand, changed);
      }
    }

    private static void wholeArrays(List<Expression> arguments, Set<String> names) {
      for (Expression argument : arguments) {
        if (argument instanceof Expression.Variable) {
          note(argument, names);
        }
      }
    }

    private static void note(Expression place, Set<String> names) {
      String name = nameOf(place);
      if (name != null) {
        names.add(name);
      }
    }
  }
}
