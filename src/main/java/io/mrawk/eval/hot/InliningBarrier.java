package io.mrawk.eval.hot;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Makes the JIT compile a statement by itself. HotSpot inlines only 15 calls deep, so a loop that
 * it took into an outer loop would run out of depth and make a real call for each operand. It
 * cannot see through a method handle that is not a constant.
 */
final class InliningBarrier implements Stmt {
  private final MethodHandle execute;

  InliningBarrier(Stmt statement) throws ReflectiveOperationException {
    execute =
        MethodHandles.lookup()
            .findVirtual(Stmt.class, "execute", MethodType.methodType(Flow.class, RunState.class))
            .bindTo(statement);
  }

  @Override
  public Flow execute(RunState state) {
    try {
      return (Flow) execute.invokeExact(state);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("a statement threw a checked exception", e);
    }
  }
}
