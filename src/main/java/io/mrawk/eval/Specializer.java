package io.mrawk.eval;

import java.util.ArrayList;
import java.util.List;

/**
 * Copies a hot tree so that the JIT can compile it as if it were written in Java.
 *
 * <p>Each node becomes an instance of its own copy of its class, which gives it its own type and
 * branch profiles. <em>Anchors</em> hold subtrees in {@code static final} fields; since nodes are
 * records, whose fields HotSpot trusts, everything below an anchor is then a constant. No bytecode
 * is generated, and the copies are hidden classes, which go when the program does.
 */
final class Specializer {
  /** Copies cost about 0.3 ms each and fill the code cache, so a huge script gets only so many. */
  private static final int COPIES_PER_PROGRAM = 6000;

  private static final int COPIES_PER_TREE = 1000;

  /**
   * HotSpot will not inline a method that it has already compiled into much code, and below such a
   * call nothing is constant until the next anchor. So there is one every few nodes.
   */
  private static final int NODES_PER_ANCHOR = Integer.getInteger("anchor", 8);

  final Optimization optimization;

  private int copies;
  private int copyLimit;

  /** Nodes copied so far that are under no anchor yet. */
  private int loose;

  Specializer(Optimization optimization) {
    this.optimization = optimization;
  }

  synchronized Stmt specialise(Stmt tree) {
    if (optimization == Optimization.OFF || copies >= COPIES_PER_PROGRAM) {
      return tree;
    }
    copyLimit = copies + COPIES_PER_TREE;
    try {
      return (Stmt) NodeClass.anchor(StmtAnchor.class, copy(tree, true));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("a node breaks the rules in " + Node.class, e);
    }
  }

  private Object copy(Node node, boolean anchorsChildren) throws ReflectiveOperationException {
    if (copies >= copyLimit) {
      return node;
    }
    NodeClass type = NodeClass.of(node);
    Object[] components = type.components(node);
    copies++;
    for (int i = 0; i < components.length; i++) {
      if (components[i] instanceof Node child) {
        components[i] =
            copyChild(child, type.componentType(i), anchorsChildren && node instanceof Loops.Batch);
      } else if (components[i] instanceof List<?> children) {
        components[i] = copyAll(children);
      }
    }
    loose++;
    return type.instanceOfCopy(components);
  }

  private List<Object> copyAll(List<?> children) throws ReflectiveOperationException {
    List<Object> copied = new ArrayList<>();
    for (Object child : children) {
      copied.add(copyChild((Node) child, child instanceof Stmt ? Stmt.class : Expr.class, false));
    }
    return List.copyOf(copied);
  }

  private Object copyChild(Node child, Class<?> heldAs, boolean anchored)
      throws ReflectiveOperationException {
    if (Constants.isConstant(child)) {
      // A constant has no branch or call to profile.
      return child;
    }
    int looseBefore = loose;
    Object copied = copy(child, false);
    if ((anchored || loose - looseBefore >= NODES_PER_ANCHOR)
        && (heldAs == Stmt.class || heldAs == Expr.class)) {
      loose = looseBefore;
      return NodeClass.anchor(heldAs == Stmt.class ? StmtAnchor.class : ExprAnchor.class, copied);
    }
    return copied;
  }
}
