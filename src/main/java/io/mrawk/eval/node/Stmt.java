package io.mrawk.eval.node;

import io.mrawk.eval.RunState;

/** A statement. */
public interface Stmt extends Node {
  Flow execute(RunState state);
}
