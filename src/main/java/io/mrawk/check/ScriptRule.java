package io.mrawk.check;

import io.mrawk.syntax.Problem;
import java.util.function.Consumer;

/** One kind of mistake. docs/checking.md says how to add one. */
@FunctionalInterface
interface ScriptRule {
  void check(Subject subject, Consumer<Problem> report);
}
