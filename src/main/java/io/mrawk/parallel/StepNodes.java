package io.mrawk.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.build.ExpressionBuilder;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.statement.Statements;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.syntax.Span;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.LimitException;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that write a step's entry in a part's {@link Trace}. */
final class StepNodes {
  static final int NR = SpecialVariable.NR.slot();

  private StepNodes() {}

  /** What stands for the step in a part. {@link StepInputs} reads the values in the same order. */
  static Stmt sender(int number, Step step, SplitPlan plan, ExpressionBuilder expressions) {
    List<Stmt> captures = new ArrayList<>();
    if (step.needsRecord()) {
      captures.add(new CaptureRecord());
    }
    for (int slot = step.variables.nextSetBit(0);
        slot >= 0;
        slot = step.variables.nextSetBit(slot + 1)) {
      captures.add(new CaptureVariable(slot));
    }
    for (int i = 0; i < step.inputs.size(); i++) {
      Step.Input input = step.inputs.get(i);
      Expr source = expressions.subscript(input.pieces());
      captures.add(
          isHashed(input, plan)
              ? new CaptureKey(Key.of(source), label(number, i))
              : new Capture(source, input.mayBeSkipped(), plan.way == Way.THREADS));
    }
    Expr key = step.key.isEmpty() ? null : expressions.uncounted(expressions.subscript(step.key));
    return new Send(
        Trace.STEP + number, plan.ordersOutput(), Statements.sequence(captures), key, step.span());
  }

  static boolean isHashed(Step.Input input, SplitPlan plan) {
    return plan.way == Way.THREADS && input.arrays() != null && !input.mayBeSkipped();
  }

  /** What tells one input's keys from the others in a batch. A clash only wastes a prefetch. */
  static int label(int step, int input) {
    return (step << Byte.SIZE ^ input) & Integer.MAX_VALUE;
  }

  record Send(int kind, boolean followsOutput, Stmt captures, @Nullable Expr key, Span span)
      implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        if (followsOutput && state.streams.standardOutput.buffer.length() > 0) {
          state.streams.standardOutput.flush();
        }
        Trace trace = ((PartState) state).trace;
        trace.begin(kind, (long) (state.numbers[NR] - trace.recordsBefore));
        captures.execute(state);
        trace.end(key == null ? null : textOf(key, state));
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** If the key fails, the step either skips it or fails too, on whichever reducer it runs. */
  static Str textOf(Expr key, RunState state) {
    int mark = state.scratch.length();
    try {
      return key.text(state);
    } catch (Fault | LimitException ignored) {
      state.scratch.setLength(mark);
      return Str.EMPTY;
    }
  }

  /** Threads hash their own keys, which then need no place in the trace's bytes. */
  record CaptureKey(Key key, int label) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      KeyBatch keys = ((PartState) state).trace.keys;
      key.addTo(state, keys);
      keys.end(label);
      if (keys.isFull()) {
        keys.grow();
      }
      return Flow.NORMAL;
    }
  }

  /** Threads parse their own numbers too. Between machines that is not worth the bytes. */
  record Capture(Expr source, boolean mayBeSkipped, boolean parses) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Object value;
      int mark = state.scratch.length();
      try {
        value = source.value(state);
      } catch (Fault | LimitException failure) {
        if (!mayBeSkipped) {
          throw failure;
        }
        state.scratch.setLength(mark);
        ValueCodec.writeFailure(
            String.valueOf(failure.getMessage()), ((PartState) state).trace.bytes);
        return Flow.NORMAL;
      }
      ByteBuilder out = ((PartState) state).trace.bytes;
      if (parses && value instanceof InputStr input) {
        double whole =
            input.isParsed()
                ? input.whole(state.language)
                : Numbers.parseWhole(input.bytes, input.start, input.end, state.language);
        ValueCodec.writeInput(
            input instanceof TableValue, input.bytes, input.start, input.end, whole, out);
      } else {
        ValueCodec.write(value, state.number, out);
      }
      return Flow.NORMAL;
    }
  }

  record CaptureVariable(int slot) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      ValueCodec.write(state.values[slot], state.numbers[slot], ((PartState) state).trace.bytes);
      return Flow.NORMAL;
    }
  }

  /** Writes no values and the text, or else the values that {@code CurrentRecord} saves. */
  record CaptureRecord() implements Stmt {
    @Override
    public Flow execute(RunState state) {
      ByteBuilder out = ((PartState) state).trace.bytes;
      if (state.record.isUnchanged()) {
        out.append(0);
        ValueCodec.writeText(state.record.text(), out);
      } else {
        PartEnd.write(state.record.save(), out);
      }
      return Flow.NORMAL;
    }
  }
}
