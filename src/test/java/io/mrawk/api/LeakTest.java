package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.output;
import static io.mrawk.api.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.AwkRun;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** The property mrawk.leak.rounds sets the number of compiles and runs. */
class LeakTest {
  private static final int ROUNDS = Integer.getInteger("mrawk.leak.rounds", 1000);

  /** Every script differs. One in a hundred turns hot, and one in seven fails. */
  private static void compileAndRun(int rounds) {
    for (int i = 0; i < rounds; i++) {
      int loops = i % 100 == 0 ? 20_000 : 3;
      AwkRun run =
          run("/a|%d/ { for (i = 0; i < %d; i++) v%d[i %% 5] += $2; print i / ok }"
                  .formatted(i, loops, i))
              .variable("ok", i % 7 != 0)
              .input("a 1\n");
      if (i % 7 == 0) {
        assertThat(failure(run)).hasMessageContaining("division by zero");
      } else {
        assertThat(output(run)).isEqualTo(loops + "\n");
      }
    }
  }

  private static long heapInUse() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  @Test
  void compilesAndRunsLeaveNoHeapClassesOrThreads() {
    compileAndRun(1000);
    long heap = heapInUse();
    int classes = ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
    long everLoaded = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();

    compileAndRun(ROUNDS);

    long moreHeap = heapInUse() - heap;
    int moreClasses = ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() - classes;
    long made = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount() - everLoaded;
    System.out.printf("%d bytes and %d of %d classes remain%n", moreHeap, moreClasses, made);
    assertThat(moreHeap).isLessThan(2 << 20);
    assertThat(made).isGreaterThan(ROUNDS / 100);
    assertThat((long) moreClasses).isLessThan(Math.min(made / 2, 200));
    assertThat(Leftovers.threads()).isEmpty();
  }
}
