package io.mrawk.eval;

/** A statement. */
interface Stmt extends Node {
  Flow execute(RunState state);
}
