package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Statements that touch carried state. They run unchanged and in the order of the input, on what
 * the part that has the record captures for them.
 */
public final class Step {
  /**
   * A value that depends on the record alone.
   *
   * @param pieces one expression, or the subscripts that make one key
   * @param mayBeSkipped whether the statements may not reach it, so that its failure must wait
   * @param arrays the globals in which it is all the subscripts of an element; null if it is no key
   */
  public record Input(List<Expression> pieces, boolean mayBeSkipped, @Nullable BitSet arrays) {}

  /** Rules and statements that follow each other. */
  public final List<? extends SyntaxNode> parts;

  public final List<Input> inputs = new ArrayList<>();

  /** By expression or list of subscripts, the position of the input that stands for it. */
  public final IdentityHashMap<Object, Integer> positions = new IdentityHashMap<>();

  /** The temporaries that it reads. */
  public final BitSet variables = new BitSet();

  /** The expressions that its inputs stand for. */
  final Set<SyntaxNode> captured = Parts.newSet();

  /** The expressions that see the record as it was before the step. */
  final Set<SyntaxNode> beforeChange = Parts.newSet();

  /** The leading subscripts by which it reaches all its arrays, if it runs by key and has any. */
  public List<Expression> key = List.of();

  /** What working out its inputs takes. */
  final Uses ofInputs = new Uses();

  /** What is left for it to do, given its inputs. */
  Uses rest = new Uses();

  Step(List<? extends SyntaxNode> parts) {
    this.parts = parts;
  }

  public Span span() {
    return parts.get(0).span();
  }

  public boolean needsRecord() {
    return rest.has(Uses.Act.READS_RECORD);
  }

  public boolean changesRecord() {
    return rest.has(Uses.Act.CHANGES_RECORD);
  }
}
