package io.mrawk.analysis;

import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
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
      calls.add(function.parts(), function.parameterNames());
    }
  }

  public boolean matters(Expression target, Expression value) {
    Uses ofValue = usesOf(List.of(value));
    Uses ofTarget =
        usesOf(
            target instanceof Expression.Element element
                ? element.subscripts()
                : target.operands());
    return (target instanceof Expression.Element && ofValue.searched.contains(nameOf(target)))
        || !Collections.disjoint(ofTarget.changed, ofValue.named)
        || !Collections.disjoint(ofValue.changed, ofTarget.named);
  }

  private Uses usesOf(List<Expression> expressions) {
    Uses uses = new Uses();
    uses.add(expressions, List.of());
    if (uses.hasCall) {
      uses.named.addAll(calls.named);
      uses.changed.addAll(calls.changed);
      uses.searched.addAll(calls.searched);
    }
    return uses;
  }

  /** Null unless the node is a variable, an element or a field. */
  private static @Nullable String nameOf(@Nullable SyntaxNode node) {
    if (node instanceof Expression place && place.root() instanceof Expression.Variable variable) {
      return SpecialVariable.named(variable.name()) == null ? variable.name() : BUILT_IN;
    }
    return node instanceof Expression.Field ? BUILT_IN : null;
  }

  private static final class Uses {
    final Set<String> named = new HashSet<>();
    final Set<String> changed = new HashSet<>();

    /** The arrays in which a new key would be noticed. */
    final Set<String> searched = new HashSet<>();

    boolean hasCall;
    private List<String> locals = List.of();

    void add(List<? extends SyntaxNode> code, List<String> parameters) {
      locals = parameters;
      for (SyntaxNode node : Tree.nodes(code)) {
        note(node, named);
        note(node instanceof Statement.Delete delete ? delete.target() : node.assigned(), changed);
        if (node instanceof Statement.ForIn || node instanceof Expression.Membership) {
          note(node.array(), searched);
        } else if (node instanceof Expression.RegexLiteral) {
          named.add(BUILT_IN);
        } else if (node instanceof Expression.Getline getline) {
          mayChange(getline.operands());
        } else if (node instanceof Expression.BuiltinCall call) {
          builtin(call.function(), call.arguments());
        } else if (node instanceof Expression.Call call) {
          hasCall = true;
          wholeArrays(call.arguments(), searched);
          wholeArrays(call.arguments(), changed);
        }
      }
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

    private void wholeArrays(List<Expression> arguments, Set<String> names) {
      for (Expression argument : arguments) {
        if (argument instanceof Expression.Variable) {
          note(argument, names);
        }
      }
    }

    private void note(@Nullable SyntaxNode place, Set<String> names) {
      String name = nameOf(place);
      if (name != null && !locals.contains(name)) {
        names.add(name);
      }
    }
  }
}
