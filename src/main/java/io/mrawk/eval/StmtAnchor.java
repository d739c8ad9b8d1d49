package io.mrawk.eval;

/** A template for {@link Specializer}: each copy holds one statement as a constant. */
record StmtAnchor() implements Stmt {
  private static final Stmt TARGET = (Stmt) NodeClass.anchored();

  @Override
  public Flow execute(RunState state) {
    return TARGET.execute(state);
  }
}
