package io.mrawk.parallel;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.expression.Repeatable;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.eval.statement.Statements;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;

/** The nodes that read a step's entry in a {@link Trace}, and those that stand for its inputs. */
final class StepInputs {
  private StepInputs() {}

  /** What runs before the step's own statements. */
  static Stmt reader(Step step, SplitPlan plan) {
    List<Stmt> reads = new ArrayList<>();
    if (step.needsRecord()) {
      reads.add(new ReadRecord());
    }
    for (int slot = -1; (slot = step.variables.nextSetBit(slot + 1)) >= 0; ) {
      reads.add(new ReadVariable(slot));
    }
    for (int i = 0; i < step.inputs.size(); i++) {
      reads.add(StepNodes.isHashed(step.inputs.get(i), plan) ? new TakeKey() : new ReadInput(i));
    }
    return Statements.sequence(reads);
  }

  /** What stands for the input at a position among the step's. */
  static Expr at(int position, Step step, SplitPlan plan) {
    int keysFromEnd = 0;
    for (Step.Input input : step.inputs.subList(position, step.inputs.size())) {
      keysFromEnd += StepNodes.isHashed(input, plan) ? 1 : 0;
    }
    return StepNodes.isHashed(step.inputs.get(position), plan)
        ? new HashedKey(keysFromEnd)
        : new Input(position);
  }

  /**
   * Runs entry after entry of one step as a loop's rounds, so that the JIT compiles them as one.
   */
  record Round(Stmt step) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      step.execute(state);
      return Replay.of(state).beginsSameStep() ? Flow.AGAIN : Flow.NORMAL;
    }
  }

  record ReadRecord() implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Replay.of(state).readRecord();
      return Flow.NORMAL;
    }
  }

  record ReadVariable(int slot) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Value value = Replay.of(state).in.value();
      // A part that has yet to set a temporary must leave the value that END may want.
      if (value.content() != Tag.UNTYPED) {
        Replay.of(state).assign(slot, value);
      }
      return Flow.NORMAL;
    }
  }

  record TakeKey() implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Replay.of(state).keysTaken++;
      return Flow.NORMAL;
    }
  }

  /** Passes over an input, since a step often needs only its number. */
  record ReadInput(int position) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Replay replay = Replay.of(state);
      replay.inputsAt[position] = replay.in.position();
      replay.inputNumbers[position] = replay.in.skip();
      return Flow.NORMAL;
    }
  }

  record Input(int position) implements DynamicExpr, Repeatable {
    @Override
    public Object value(RunState state) {
      Replay replay = Replay.of(state);
      Object value = replay.in.valueAt(replay.inputsAt[position]);
      if (value instanceof ValueReader.Failed failed) {
        throw new Fault(failed.message());
      }
      state.number = replay.in.number;
      return value;
    }

    @Override
    public double comparable(RunState state) {
      return Replay.of(state).inputNumbers[position];
    }

    @Override
    public double number(RunState state) {
      double number = comparable(state);
      return Double.isNaN(number)
          ? Values.number(value(state), state.number, state.language)
          : number;
    }
  }

  /** An input that a thread has hashed. It is so many before the end of the keys that are taken. */
  record HashedKey(int fromEnd) implements Key, TextExpr {
    @Override
    public int cell(RunState state, AwkArray array, boolean create) {
      Replay replay = Replay.of(state);
      int index = replay.keysTaken - fromEnd;
      int cell = replay.keys.cellIfAsLast(index, array);
      return cell != AwkArray.ABSENT
          ? cell
          : replay.keys.lookUp(index, array, create, state.language);
    }

    @Override
    public Str text(RunState state) {
      Replay replay = Replay.of(state);
      return replay.keys.key(replay.keysTaken - fromEnd);
    }

    @Override
    public void addTo(RunState state, KeyBatch keys) {
      keys.add(text(state));
    }
  }
}
