package io.mrawk.parallel;

import io.mrawk.analysis.parallel.KeyedPlan;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.build.ProgramBuilder;
import io.mrawk.eval.build.Rewriter;
import io.mrawk.eval.statement.Statements;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is needed to run a program on parts of its input. It is worked out on first use. */
public final class SplitProgram {
  private final Program whole;
  private final Optimization optimization;
  private final Way way;
  private final boolean hasFirstFile;
  private @Nullable SplitPlan plan;
  private @Nullable Program forParts;
  private ProgramBuilder.@Nullable Pieces inOrder;

  /** {@code hasFirstFile} says that each task of a job reads a file of its own before its split. */
  public SplitProgram(Program whole, Optimization optimization, Way way, boolean hasFirstFile) {
    this.whole = whole;
    this.optimization = optimization;
    this.way = way;
    this.hasFirstFile = hasFirstFile;
  }

  /** Whether and how the script splits. Each method here recurses over its tree. */
  public synchronized SplitPlan plan() {
    if (plan == null) {
      plan = new SplitPlan(whole.facts(), whole.language(), way, hasFirstFile);
    }
    return plan;
  }

  /** The main rules as a part of the input runs them, noting their sums and steps. */
  synchronized Program forParts() {
    if (forParts == null) {
      forParts =
          ProgramBuilder.build(
              whole.facts(), whole.language(), optimization, new PartNodes(plan(), whole.names()));
    }
    return forParts;
  }

  /** The code of each step, and then for a job by key, that of END's opening, loops and closing. */
  synchronized ProgramBuilder.Pieces inOrder() {
    if (inOrder == null) {
      List<ProgramBuilder.Piece> pieces = new ArrayList<>();
      for (Step step : plan().steps()) {
        pieces.add(
            new ProgramBuilder.Piece(
                StepInputs.reader(step, plan()),
                step.parts,
                way == Way.THREADS ? StepInputs.Round::new : null));
      }
      KeyedPlan keyed = plan().keyed;
      if (keyed != null) {
        for (List<?> parts : List.of(keyed.opening, keyed.loops, keyed.closing)) {
          pieces.add(new ProgramBuilder.Piece(Statements.sequence(List.of()), parts, null));
        }
      }
      Rewriter rewriter = new StepRewriter(new PartNodes(plan(), whole.names()), plan());
      inOrder = ProgramBuilder.build(whole, optimization, rewriter, pieces);
    }
    return inOrder;
  }

  /** The pieces of END in a job by key. */
  record End(Stmt opening, Stmt loops, Stmt closing) {}

  End end() {
    Iterator<Stmt> pieces = inOrder().code().listIterator(plan().steps().size());
    return new End(pieces.next(), pieces.next(), pieces.next());
  }
}
