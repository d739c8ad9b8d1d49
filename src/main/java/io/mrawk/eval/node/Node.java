package io.mrawk.eval.node;

import io.mrawk.eval.hot.Specializer;

/**
 * A part of the evaluator's tree. {@link Specializer} copies nodes class by class, so each is a
 * record that keeps no state, uses no lambda or private member of another class, and holds its
 * children under an interface type, alone or in a {@code List}.
 */
public interface Node {}
