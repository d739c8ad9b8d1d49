package io.mrawk.parallel;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.eval.build.ProgramBuilder;
import org.jspecify.annotations.Nullable;

/** What is needed to run a program on parts of its input. It is worked out on first use. */
public final class SplitProgram {
  private final Program whole;
  private final Optimization optimization;
  private @Nullable SplitPlan plan;
  private @Nullable Program forParts;

  public SplitProgram(Program whole, Optimization optimization) {
    this.whole = whole;
    this.optimization = optimization;
  }

  /** Whether and how the script splits. This and {@link #forParts} recurse over its tree. */
  public synchronized SplitPlan plan() {
    if (plan == null) {
      plan = new SplitPlan(whole.facts(), whole.language());
    }
    return plan;
  }

  /** The main rules as a part of the input runs them, noting what they add to results. */
  synchronized Program forParts() {
    if (forParts == null) {
      forParts =
          ProgramBuilder.build(
              whole.facts(), whole.language(), optimization, new PartNodes(plan()));
    }
    return forParts;
  }
}
