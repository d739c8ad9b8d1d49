package io.mrawk.hadoop.driver;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.job.Phase;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tasks' JVM options are ours to choose only where nobody else has. */
class ContainersTest {
  private static final List<PhasePlan> PLANS =
      List.of(
          new PhasePlan(Phase.MAP, PhasePlan.Kind.AWK, "awk 1", ""),
          new PhasePlan(Phase.REDUCE, PhasePlan.Kind.FORK, "cat", ""));

  private final JobConf job = new JobConf();

  @Test
  void anAwkPhaseGetsTheSerialCollectorAndKeepsItsHeap() {
    String heap = job.get("mapred.child.java.opts", "");
    Containers.chooseJvmOptions(job, PLANS);
    assertThat(job.get("mapreduce.map.java.opts")).isEqualTo((heap + " -XX:+UseSerialGC").trim());
    assertThat(job.get("mapreduce.reduce.java.opts")).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.map.java.opts, -Xmx1g",
    "mapred.child.java.opts, -Xmx1g",
    "mapreduce.admin.map.child.java.opts, -XX:+UseG1GC",
    "mapreduce.map.env, JAVA_TOOL_OPTIONS=-Dx",
    "mapreduce.admin.user.env._JAVA_OPTIONS, -Dx"
  })
  void anyoneElsesChoiceStands(String setting, String value) {
    job.set(setting, value);
    String before = job.get("mapreduce.map.java.opts");
    Containers.chooseJvmOptions(job, PLANS);
    assertThat(job.get("mapreduce.map.java.opts")).isEqualTo(before);
  }
}
