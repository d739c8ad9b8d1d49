package io.mrawk.analysis.parallel;

import io.mrawk.analysis.parallel.Uses.Act;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a part of the input can work out for a {@link Step}. That is any pure expression which
 * the step is sure to reach and which needs no carried state. Of one that the step may skip, only
 * the fields are read, so that nothing runs which one thread would not run.
 */
final class InputFinder {
  private final Halves halves;
  private final UseFinder uses;
  private final Step step;

  private final Map<String, Integer> positionsByText = new HashMap<>();
  private final boolean hasRecord;
  private boolean isRecordChanged;

  private InputFinder(Halves halves, List<? extends SyntaxNode> parts, boolean hasRecord) {
    this.halves = halves;
    this.hasRecord = hasRecord;
    uses = halves.uses;
    step = new Step(parts);
    sequence(parts, true);
    step.rest = uses.of(parts, step.captured);
    if (step.rest.has(Act.ASSUMES)) {
      // Only a part can give up if such a test has another answer, so it makes the test.
      for (Expression test : halves.findings.assumed.keySet()) {
        step.inputs.add(new Step.Input(List.of(test), false, null));
      }
    }
  }

  static Step stepOf(List<? extends SyntaxNode> parts, Halves halves) {
    Step step = new InputFinder(halves, parts, false).step;
    return step.needsRecord() ? new InputFinder(halves, parts, true).step : step;
  }

  private void sequence(List<? extends SyntaxNode> parts, boolean isSure) {
    boolean isReached = isSure;
    for (SyntaxNode part : parts) {
      if (!halves.findings.unreached.contains(part)) {
        statement(part, isReached);
        isReached &= !uses.of(part).has(Act.NEXT, Act.LEAVES_ROUND);
      }
    }
  }

  private void statement(SyntaxNode part, boolean isSure) {
    if (part instanceof Statement.Block block) {
      sequence(block.statements(), isSure);
      return;
    }
    List<? extends SyntaxNode> inner = part.parts();
    boolean isSimple = Parts.bodiesOf(part).isEmpty() && !(part instanceof Rule);
    if (isSimple || Parts.isChoice(part)) {
      boolean isRange = part instanceof Rule rule && rule.rangeEnd() != null;
      for (int i = 0; i < inner.size(); i++) {
        part(inner.get(i), part, isSure && !isRange && (isSimple || i == 0));
      }
    } else {
      isRecordChanged |= uses.of(part).has(Act.CHANGES_RECORD);
      for (SyntaxNode each : inner) {
        part(each, part, false);
      }
    }
  }

  private void part(SyntaxNode part, SyntaxNode parent, boolean isSure) {
    if (!(part instanceof Expression expression)) {
      sequence(List.of(part), isSure);
    } else if (parent instanceof Statement.Delete || parent instanceof Statement.ForIn) {
      place(expression, isSure);
    } else if (!(parent instanceof Statement.Print print
        && print.arguments().size() == 1
        && !print.formatted()
        && expression.bare().isRecord())) {
      // Only a change that an expression makes last of all leaves its operands the old record.
      Expression whole = expression.bare();
      for (Expression operand :
          whole instanceof Expression.Change ? whole.operands() : List.of(whole)) {
        isRecordChanged |= uses.of(operand).has(Act.CHANGES_RECORD);
      }
      isRecordChanged |=
          parent instanceof Statement.Print && uses.of(parent).has(Act.CHANGES_RECORD);
      value(
          expression,
          isSure && !uses.of(parent instanceof Statement.Print ? parent : whole).has(Act.NEXT));
      isRecordChanged |= uses.of(whole).has(Act.CHANGES_RECORD);
    }
  }

  private void value(Expression expression, boolean isSure) {
    if (!take(List.of(expression), expression, isSure, null)) {
      operands(expression, isSure);
    }
  }

  private void operands(Expression expression, boolean isSure) {
    if (expression instanceof Expression.Element) {
      place(expression, isSure);
    } else if (expression instanceof Expression.Membership test) {
      subscripts(test.array(), test.subscripts(), isSure);
      place(test.array(), isSure);
    } else if (!halves.findings.positionTests.contains(expression)) {
      boolean skipsLater =
          expression instanceof Expression.And
              || expression instanceof Expression.Or
              || expression instanceof Expression.Conditional;
      Builtin builtin = halves.facts.builtinCalledBy(expression);
      List<Expression> operands = expression.operands();
      for (int i = 0; i < operands.size(); i++) {
        Expression operand = operands.get(i);
        if (isPlace(operand.bare(), i, expression, builtin)) {
          noteUnchanged(operand);
          place(operand.bare(), isSure);
        } else if (!Parts.isPattern(operand, i, expression, builtin)) {
          value(operand, isSure && !(skipsLater && i > 0));
        }
      }
    }
  }

  /** Whether an operand is assigned, or may be an array. */
  private static boolean isPlace(
      Expression operand, int position, Expression parent, @Nullable Builtin builtin) {
    if (builtin != null) {
      Argument role = builtin.argument(position);
      return role == Argument.ASSIGNED
          || (operand instanceof Expression.Element
              && role != Argument.VALUE
              && role != Argument.REGEX);
    }
    if (parent instanceof Expression.Getline) {
      return parent.assigned() != null && position == parent.operands().size() - 1;
    }
    return parent instanceof Expression.Call
        ? operand instanceof Expression.Element
        : parent instanceof Expression.Change && position == 0;
  }

  private void place(Expression place, boolean isSure) {
    if (place instanceof Expression.Element element) {
      place(element.array(), isSure);
      subscripts(element.array(), element.subscripts(), isSure);
    } else if (place instanceof Expression.Field field) {
      value(field.index(), isSure);
    }
  }

  private void subscripts(Expression array, List<Expression> subscripts, boolean isSure) {
    if (!take(subscripts, subscripts, isSure, array)) {
      for (Expression subscript : subscripts) {
        if (subscripts.size() == 1) {
          operands(subscript, isSure);
        } else {
          value(subscript, isSure);
        }
      }
    }
  }

  /**
   * Makes an input of the pieces if it can. {@code node} is what the input then stands for, and
   * {@code array} what it is a key of, if anything.
   */
  private boolean take(
      List<Expression> pieces, Object node, boolean isSure, @Nullable Expression array) {
    boolean isWorthwhile = false;
    boolean isAllowed = true;
    StringBuilder text = new StringBuilder(array == null ? "" : "[");
    for (Expression piece : pieces) {
      noteUnchanged(piece);
      Uses own = uses.of(piece);
      isAllowed &= halves.isIndependent(own) && (isSure || isMereReading(piece, true));
      isAllowed &= !(isRecordChanged && own.has(Act.READS_RECORD));
      isWorthwhile |= isWorthCapturing(piece, own);
      text.append(piece.text()).append('\n');
      if (halves.facts.sites != null && own.has(Act.CALLS)) {
        // A profile counts each call that the script makes, so equal calls cannot share an input.
        text.append(step.inputs.size()).append('\n');
      }
    }
    if (!isAllowed || !isWorthwhile) {
      return false;
    }
    Integer known = positionsByText.putIfAbsent(text.toString(), step.inputs.size());
    int position = known == null ? step.inputs.size() : known;
    if (known == null) {
      step.inputs.add(new Step.Input(pieces, !isSure, array == null ? null : new BitSet()));
    }
    BitSet arrays = step.inputs.get(position).arrays();
    if (arrays != null && array instanceof Expression.Variable) {
      arrays.or(uses.of(array).named);
    }
    step.positions.put(node, position);

    step.captured.addAll(pieces);
    step.ofInputs.add(uses.of(pieces));
    return true;
  }

  /** A step has constants and variables anyway, and $0 too if it has the record. */
  private boolean isWorthCapturing(Expression piece, Uses own) {
    return own.has(Act.READS_RECORD)
        ? !(hasRecord && piece.isRecord())
        : own.named.intersects(halves.findings.written)
            && !(piece.bare() instanceof Expression.Variable);
  }

  private void noteUnchanged(Expression expression) {
    if (!isRecordChanged) {
      step.beforeChange.add(expression);
    }
  }

  /** Whether it only reads fields and variables, apart from arithmetic within an index. */
  private boolean isMereReading(Expression expression, boolean isOutermost) {
    boolean isReading =
        expression instanceof Expression.Field
            || (expression instanceof Expression.Leaf
                && !(expression instanceof Expression.RegexLiteral))
            || (expression instanceof Expression.Element
                && !uses.of(expression).indexed.intersects(halves.watched))
            || (!isOutermost
                && (expression instanceof Expression.Arithmetic
                    || expression instanceof Expression.Group));
    for (Expression operand : expression.operands()) {
      isReading = isReading && isMereReading(operand, false);
    }
    return isReading;
  }
}
