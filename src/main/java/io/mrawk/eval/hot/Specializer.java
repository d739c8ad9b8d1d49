package io.mrawk.eval.hot;

import io.mrawk.eval.Flow;
import io.mrawk.eval.Node;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Optimizer;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.TieredCode;
import io.mrawk.eval.expression.Constants;
import io.mrawk.eval.statement.Statements;
import io.mrawk.jvm.RecordTemplate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a hot tree so that the JIT can compile it as if it were written in Java.
 *
 * <p>Each node becomes an instance of its own copy of its class, which gives it its own type and
 * branch profiles. The copy's fields are {@code static final}, so whichever node the JIT starts
 * from, everything below that node is a constant. The copies go when the program does.
 */
public final class Specializer implements Optimizer {
  /** Code asks early once, since a large input is worth copying for at the first sign of use. */
  private static final int FIRST_PERIOD = 20;

  private static final int COPIES_PER_TREE = 1000;

  /** A function of more nodes than this gains less from being inlined than it loses in depth. */
  private static final int WORTH_INLINING = 16;

  /** False once the build has lowered the classes for an older Java. */
  private static final boolean IS_RECORD =
      Constants.Text.class.getSuperclass().getClassLoader() == null;

  public final Optimization optimization;

  private final WarmUpBudget budget = new WarmUpBudget();
  private int copies;
  private int copyLimit;

  public Specializer(Optimization optimization) {
    this.optimization = optimization;
  }

  /** Makes a copy and drops it. A JVM's first one is slow, since it has to open the jar. */
  public static void preload() {
    new Specializer(Optimization.ADAPTIVE).specialise(new Statements.Jump(Flow.NORMAL), true);
  }

  @Override
  public int firstPeriod() {
    return optimization == Optimization.EAGER ? 0 : FIRST_PERIOD;
  }

  @Override
  public @Nullable Stmt optimize(TieredCode code) {
    return optimization != Optimization.ADAPTIVE || isDue(code)
        ? specialise(code.plain(), code.isRound)
        : null;
  }

  private boolean isDue(TieredCode code) {
    if (code.cost == 0 && budget.isHotEnough(code.runs, 1)) {
      code.cost = cost(code.plain());
    }
    return code.cost > 0
        && budget.isHotEnough(code.runs, code.cost)
        && budget.take(code, code.cost);
  }

  @Override
  public void expect(long inputBytes) {
    budget.expect(inputBytes);
  }

  private synchronized Stmt specialise(Stmt tree, boolean isRound) {
    if (optimization == Optimization.OFF) {
      return tree;
    }
    int before = copies;
    copyLimit = before + COPIES_PER_TREE;
    try {
      Object copied = copy(tree);
      boolean isRoot = isRound || copies - before > WORTH_INLINING;
      return (Stmt) (isRoot ? RecordTemplate.of(Root.class).copyWith(copied) : copied);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError | OutOfMemoryError e) {
      if (optimization == Optimization.EAGER) {
        throw new IllegalStateException("a node breaks the rules in " + Node.class, e);
      }
      // The JVM refuses copies, or has no room for them. The plain tree gives the same answers.
      budget.end();
      return tree;
    }
  }

  /** How many nodes of a tree would be copied. */
  private int cost(Stmt tree) {
    try {
      return COPIES_PER_TREE - Math.max(roomAfter(tree, COPIES_PER_TREE), 0);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      budget.end();
      return 0;
    }
  }

  private Object copy(Node node) throws ReflectiveOperationException {
    // A constant has no branch or call to profile, and HotSpot trusts a record's fields too.
    if (copies >= copyLimit || (IS_RECORD && Constants.isConstant(node))) {
      return node;
    }
    RecordTemplate template = RecordTemplate.of(node.getClass());
    @Nullable Object[] components = template.components(node);
    copies++;
    for (int i = 0; i < components.length; i++) {
      if (components[i] instanceof Node child) {
        components[i] = copy(child);
      } else if (components[i] instanceof List<?> children) {
        components[i] = copyAll(children);
      }
    }
    return template.copyWith(components);
  }

  private List<Object> copyAll(List<?> children) throws ReflectiveOperationException {
    List<Object> copied = new ArrayList<>();
    for (Object child : children) {
      copied.add(copy((Node) child));
    }
    return List.copyOf(copied);
  }

  /** Counts a tree's nodes off {@code room}, and stops once that is negative. */
  private static int roomAfter(Node node, int room) throws ReflectiveOperationException {
    int left = room - 1;
    for (Object component : RecordTemplate.of(node.getClass()).components(node)) {
      if (left >= 0 && component instanceof Node child) {
        left = roomAfter(child, left);
      } else if (component instanceof List<?> children) {
        for (int i = 0; i < children.size() && left >= 0; i++) {
          left = roomAfter((Node) children.get(i), left);
        }
      }
    }
    return left;
  }
}
