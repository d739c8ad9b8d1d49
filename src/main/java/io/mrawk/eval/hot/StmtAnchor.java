package io.mrawk.eval.hot;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;

/** A template for {@link Specializer}: each copy holds one statement as a constant. */
record StmtAnchor() implements Stmt {
  private static final Stmt TARGET = (Stmt) NodeClass.anchored();

  @Override
  public Flow execute(RunState state) {
    return TARGET.execute(state);
  }
}
