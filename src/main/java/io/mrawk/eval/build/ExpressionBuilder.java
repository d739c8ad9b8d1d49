package io.mrawk.eval.build;

import io.mrawk.analysis.AssignmentOrder;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.Function;
import io.mrawk.eval.NodeCounts;
import io.mrawk.eval.RunState;
import io.mrawk.eval.builtin.StreamFunctions;
import io.mrawk.eval.expression.Arithmetic;
import io.mrawk.eval.expression.Assignments;
import io.mrawk.eval.expression.Comparisons;
import io.mrawk.eval.expression.Concatenations;
import io.mrawk.eval.expression.Conditions;
import io.mrawk.eval.expression.Constants;
import io.mrawk.eval.expression.Element;
import io.mrawk.eval.expression.Field;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.expression.Pattern;
import io.mrawk.eval.expression.PendingOperands;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.expression.Places;
import io.mrawk.eval.expression.Variable;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.statement.Counting;
import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Redirect;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns expressions of the syntax tree into nodes. */
public final class ExpressionBuilder {
  private final Scope scope;
  private final NodeCounts counts;

  ExpressionBuilder(Scope scope) {
    this.scope = scope;
    counts = scope.counts();
  }

  public Expr build(Expression expression) {
    Expr own = scope.rewriter() == null ? null : scope.rewriter().expression(expression, this);
    return own == null ? buildAsWritten(expression) : own;
  }

  /** An expression whose text is wanted once more than the script itself works it out. */
  public Expr uncounted(Expr source) {
    return scope.facts().sites == null ? source : new Counting.Uncounted(source);
  }

  /** Whether a name is a parameter of the function that is being built. */
  public boolean isLocal(String name) {
    return scope.locals().contains(name);
  }

  /** As {@link #build}, but the rewriter is asked only about the operands. */
  public Expr buildAsWritten(Expression expression) {
    if (expression instanceof Expression.NumberLiteral node) {
      return translate(node);
    } else if (expression instanceof Expression.StringLiteral node) {
      return translate(node);
    } else if (expression instanceof Expression.RegexLiteral node) {
      return translate(node);
    } else if (expression instanceof Expression.Variable node) {
      return translate(node);
    } else if (expression instanceof Expression.Element node) {
      return translate(node);
    } else if (expression instanceof Expression.Field node) {
      return translate(node);
    } else if (expression instanceof Expression.Group node) {
      return translate(node);
    } else if (expression instanceof Expression.Call node) {
      return translate(node);
    } else if (expression instanceof Expression.IndirectCall node) {
      return translate(node);
    } else if (expression instanceof Expression.BuiltinCall node) {
      return translate(node);
    } else if (expression instanceof Expression.Getline node) {
      return translate(node);
    }
    return buildOperator(expression);
  }

  private Expr buildOperator(Expression expression) {
    if (expression instanceof Expression.Assignment node) {
      return translate(node);
    } else if (expression instanceof Expression.CompoundAssignment node) {
      return translate(node);
    } else if (expression instanceof Expression.Increment node) {
      return translate(node);
    } else if (expression instanceof Expression.Arithmetic node) {
      return translate(node);
    } else if (expression instanceof Expression.Sign node) {
      return translate(node);
    } else if (expression instanceof Expression.Not node) {
      return translate(node);
    } else if (expression instanceof Expression.Comparison node) {
      return translate(node);
    } else if (expression instanceof Expression.Match node) {
      return translate(node);
    } else if (expression instanceof Expression.Concatenation node) {
      return translate(node);
    } else if (expression instanceof Expression.And node) {
      return translate(node);
    } else if (expression instanceof Expression.Or node) {
      return translate(node);
    } else if (expression instanceof Expression.Conditional node) {
      return translate(node);
    }
    return translate((Expression.Membership) expression);
  }

  @Nullable Expr buildOptional(@Nullable Expression expression) {
    return expression == null ? null : build(expression);
  }

  List<Expr> buildAll(List<Expression> expressions) {
    List<Expr> built = new ArrayList<>();
    for (Expression expression : expressions) {
      built.add(build(expression));
    }
    return List.copyOf(built);
  }

  /** Operands whose parent keeps each value until it has them all. */
  List<Expr> buildInTurn(List<Expression> expressions) {
    return inTurn(expressions, buildAll(expressions));
  }

  private List<Expr> inTurn(List<Expression> expressions, List<Expr> built) {
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : built) {
      operands.add(
          PendingOperands.before(
              expressions.subList(operands.size() + 1, built.size()), operand, counts));
    }
    return List.copyOf(operands);
  }

  private Expr buildBefore(Expression later, Expression operand) {
    return PendingOperands.before(List.of(later), build(operand), counts);
  }

  /** An array that is found before its subscripts, which may delete it if it is an element. */
  Place container(Place array, List<Expression> subscripts) {
    return array instanceof Element
        ? (Place) PendingOperands.before(subscripts, array, counts)
        : array;
  }

  /** A variable, element or field that is read, or whose elements are. */
  public Place place(Expression expression) {
    return (Place) build(expression);
  }

  /** A variable, element or field that is changed. */
  Place target(Expression expression) {
    if (expression instanceof Expression.Element element
        && names(element.array(), SpecialVariable.FUNCTAB)) {
      return new Places.Refused("FUNCTAB cannot be changed", element.span());
    }
    Place place = place(expression);
    if (place instanceof Places.Special || place instanceof Places.Symbol) {
      counts.effects++;
    }
    return place;
  }

  /** An array whose elements are removed or replaced wholesale. */
  Place changedArray(Expression array) {
    return names(array, SpecialVariable.SYMTAB) || names(array, SpecialVariable.FUNCTAB)
        ? new Places.Refused(array.span().text() + " cannot be emptied or refilled", array.span())
        : place(array);
  }

  private static boolean names(Expression expression, SpecialVariable special) {
    return expression instanceof Expression.Variable variable
        && variable.name().equals(special.name());
  }

  public Key key(List<Expression> subscripts) {
    StringBuilder text = new StringBuilder();
    for (Expression subscript : subscripts) {
      text.append(subscript.span().text()).append(',');
    }
    int next = counts.subscripts.size();
    Integer known = counts.subscripts.putIfAbsent(text.toString(), next);
    return Key.of(
        subscript(subscripts),
        (known == null ? next : known) % RunState.SUBSCRIPTS_KEPT,
        known != null);
  }

  /** The subscripts as one value, joined by SUBSEP if there are several. */
  public Expr subscript(List<Expression> subscripts) {
    Expr own = scope.rewriter() == null ? null : scope.rewriter().subscripts(subscripts);
    if (own != null) {
      return own;
    }
    List<Expr> parts = new ArrayList<>();
    for (Expression subscript : subscripts) {
      Expr part = build(subscript);
      parts.add(parts.size() < subscripts.size() - 1 ? new Concatenations.Subscript(part) : part);
    }
    return Concatenations.pieces(parts);
  }

  /** A string constant that is used as a regex is looked up as cheaply as a literal. */
  private Pattern pattern(Expression regex) {
    return regex instanceof Expression.StringLiteral literal
        ? new Pattern.Literal(counts.regexes++, literal.value())
        : Pattern.of(build(regex));
  }

  private Expr translate(Expression.NumberLiteral node) {
    return Constants.Numeric.of(node.value());
  }

  private Expr translate(Expression.StringLiteral node) {
    return Constants.Text.of(node.value());
  }

  private Expr translate(Expression.RegexLiteral node) {
    Pattern pattern = new Pattern.Literal(counts.regexes++, node.pattern());
    return node.typed()
        ? new Constants.TypedRegex(new RegexStr(node.pattern()), pattern)
        : new Conditions.BareRegex(pattern);
  }

  private Expr translate(Expression.Variable node) {
    int parameter = scope.locals().indexOf(node.name());
    if (parameter >= 0) {
      return new Variable(parameter, true, node.span());
    }

    return Places.global(node.name(), scope.facts().names().globalSlot(node.name()), node.span());
  }

  private Expr translate(Expression.Element node) {
    Place container = place(node.array());
    return container instanceof Places.SymbolTable
        ? new Places.Symbol(subscript(node.subscripts()), node.span())
        : new Element(container(container, node.subscripts()), key(node.subscripts()), node.span());
  }

  private Expr translate(Expression.Field node) {
    if (node.index() instanceof Expression.NumberLiteral constant && constant.value() >= 0) {
      return Places.field((int) constant.value(), scope.facts().lastField());
    }
    Str name = node.index() instanceof Expression.StringLiteral literal ? literal.value() : null;
    return new Field(
        build(node.index()),
        name == null ? 0 : counts.columnNames++,
        name,
        scope.facts().lastField());
  }

  private Expr translate(Expression.Group node) {
    return build(node.inner());
  }

  private Expr translate(Expression.Assignment node) {
    Expr source = buildBefore(node.target(), node.value());
    Place target = target(node.target());
    if (takesTargetFirst(node.target(), node.value())) {
      return new Assignments.TargetFirst(null, target, source);
    }
    return source instanceof NumericExpr
        ? new Assignments.OfNumber(target, source)
        : new Assignments.OfAny(target, Concatenations.assignedTo(target, source));
  }

  private Expr translate(Expression.CompoundAssignment node) {
    Place target = target(node.target());
    Expr operand = build(node.value());
    return takesTargetFirst(node.target(), node.value())
        ? new Assignments.TargetFirst(node.operator(), target, operand)
        : new Assignments.Compound(node.operator(), target, operand);
  }

  private boolean takesTargetFirst(Expression target, Expression value) {
    AssignmentOrder order = scope.order();
    return order != null && order.matters(target, value);
  }

  private Expr translate(Expression.Increment node) {
    return new Assignments.Increment(target(node.target()), node.amount(), !node.prefix());
  }

  private Expr translate(Expression.Arithmetic node) {
    return new Arithmetic.Binary(node.operator(), build(node.left()), build(node.right()));
  }

  private Expr translate(Expression.Sign node) {
    return new Arithmetic.Sign(node.negative(), build(node.operand()));
  }

  private Expr translate(Expression.Not node) {
    return new Conditions.Not(build(node.operand()));
  }

  private Expr translate(Expression.Comparison node) {
    return Comparisons.of(
        node.relation(),
        compared(node.left(), buildBefore(node.right(), node.left())),
        compared(node.right(), build(node.right())),
        isPure(node.right()),
        scope.language());
  }

  /**
   * Whether it plainly changes nothing. It looks into no comparison, which keeps nested ones
   * linear.
   */
  private static boolean isPure(Expression expression) {
    boolean isPure =
        !(expression instanceof Expression.Change
            || expression instanceof Expression.Getline
            || expression instanceof Expression.Call
            || expression instanceof Expression.IndirectCall
            || expression instanceof Expression.BuiltinCall
            || expression instanceof Expression.Comparison);
    for (Expression operand : expression.operands()) {
      isPure = isPure && isPure(operand);
    }
    return isPure;
  }

  private static Expr compared(Expression operand, Expr built) {
    return operand instanceof Expression.NumberLiteral number
            && number.value() >= 0x1p53
            && number.span().text().matches("[1-9]\\d*")
        ? new Constants.LongNumber(new InputStr(Str.of(number.span().text())))
        : built;
  }

  private Expr translate(Expression.Match node) {
    return new Conditions.Match(
        node.negated(), buildBefore(node.regex(), node.subject()), pattern(node.regex()));
  }

  private Expr translate(Expression.Concatenation node) {
    List<Expr> parts = Concatenations.withLiteralsJoined(buildAll(node.parts()));
    return switch (parts.size()) {
      case 0 -> Constants.Text.of(Str.EMPTY);
      case 1 -> new Concatenations.AsString(parts.get(0));
      default -> {
        parts.set(
            0,
            PendingOperands.before(
                node.parts().subList(1, node.parts().size()), parts.get(0), counts));
        yield Concatenations.of(parts);
      }
    };
  }

  private Expr translate(Expression.And node) {
    return balance(buildAll(node.operands()), true);
  }

  private Expr translate(Expression.Or node) {
    return balance(buildAll(node.operands()), false);
  }

  private static Expr balance(List<Expr> operands, boolean needsAll) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    Expr left = balance(operands.subList(0, operands.size() / 2), needsAll);
    Expr right = balance(operands.subList(operands.size() / 2, operands.size()), needsAll);
    return needsAll ? new Conditions.And(left, right) : new Conditions.Or(left, right);
  }

  private Expr translate(Expression.Conditional node) {
    return new Conditions.Choice(
        build(node.condition()), build(node.ifTrue()), build(node.ifFalse()));
  }

  private Expr translate(Expression.Membership node) {
    return new Conditions.Membership(
        key(node.subscripts()), container(place(node.array()), node.subscripts()));
  }

  private Expr translate(Expression.Call node) {
    counts.effects++;
    String name = node.function().text();
    Function function = scope.functions().get(name);
    List<Expr> arguments = buildAll(node.arguments());
    return function == null
        ? Calls.outside(
            scope.facts().names(),
            name,
            inTurn(node.arguments(), arguments),
            node.function().span())
        : Calls.of(function, arguments);
  }

  private Expr translate(Expression.IndirectCall node) {
    counts.effects++;

    return new Calls.Indirect(
        build(node.function()), new Calls.Unbuilt(buildInTurn(node.arguments()), node.span()));
  }

  private Expr translate(Expression.BuiltinCall node) {
    Builtin function = node.function();
    if (function.has(Effect.PRINTS) || function.has(Effect.CALLS_SCRIPT)) {
      counts.effects++;
    }
    List<Expr> arguments = new ArrayList<>();
    for (Expression argument : node.arguments()) {
      boolean refilled = function.refills(arguments.size(), node.arguments().size());
      arguments.add(
          refilled && argument instanceof Expression.Variable
              ? changedArray(argument)
              : build(argument));
    }
    return new BuiltinBuilder(
            function, inTurn(node.arguments(), arguments), node.span(), scope.optimization())
        .build();
  }

  private Expr translate(Expression.Getline node) {
    counts.effects++;
    Place target = node.target() == null ? null : target(node.target());
    Redirect source = node.source();
    if (source == null) {
      return new StreamFunctions.GetNext(target);
    }

    Expr name =
        node.target() == null ? build(source.name()) : buildBefore(node.target(), source.name());
    return new StreamFunctions.GetFrom(source.kind(), name, target);
  }
}
