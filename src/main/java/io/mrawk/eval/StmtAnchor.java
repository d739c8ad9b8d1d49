package io.mrawk.eval;

import java.lang.invoke.MethodHandles;

/** A template for {@link Specializer}: each copy holds one statement as a constant. */
record StmtAnchor() implements Stmt {
  private static final Stmt TARGET = NodeClass.anchored(MethodHandles.lookup(), Stmt.class);

  @Override
  public Flow execute(Frame frame) {
    return TARGET.execute(frame);
  }
}
