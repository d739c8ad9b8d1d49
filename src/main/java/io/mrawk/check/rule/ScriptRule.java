package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.syntax.Problem;
import java.util.function.Consumer;

/** One kind of mistake. docs/checking.md says how to add one. */
@FunctionalInterface
public interface ScriptRule {
  void check(CheckedScript subject, Consumer<Problem> report);
}
