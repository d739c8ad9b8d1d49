package io.mrawk.eval;

/**
 * A part of the evaluator's tree. The specialiser copies nodes class by class, so each is a record
 * that keeps no state, has no static initialiser, uses no lambda or private member of another
 * class, and holds its children under an interface type, alone or in a {@code List}.
 */
public interface Node {}
