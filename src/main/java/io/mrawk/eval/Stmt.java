package io.mrawk.eval;

/** A statement. */
public interface Stmt extends Node {
  Flow execute(RunState state);
}
