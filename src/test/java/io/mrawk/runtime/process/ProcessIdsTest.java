package io.mrawk.runtime.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProcessIdsTest {
  @Test
  void namesEachId() {
    Map<String, String> status =
        Map.of(
            "Pid", "7",
            "PPid", "6",
            "NSpgid", "5\t1",
            "Uid", "10\t11\t12\t13",
            "Gid", "20\t4294967294\t22\t23",
            "Groups", "4 27");
    assertThat(ProcessIds.from(status))
        .containsExactly(
            entry("pid", 7L),
            entry("ppid", 6L),
            entry("pgrpid", 5L),
            entry("uid", 10L),
            entry("euid", 11L),
            entry("gid", 20L),
            entry("egid", 4294967294L),
            entry("group1", 4L),
            entry("group2", 27L));
  }

  @Test
  void commandsTellTheSameIds() throws IOException {
    Map<String, Long> ids = ProcessIds.current();
    Map<String, Long> told = ProcessIds.fromCommands();
    assertThat(ids)
        .containsEntry(
            "pid",
            Long.valueOf(ManagementFactory.getRuntimeMXBean().getName().replaceFirst("@.*", "")));
    for (String name : new String[] {"pid", "uid", "euid", "gid", "egid"}) {
      assertThat(told.get(name)).as(name).isNotNull().isEqualTo(ids.get(name));
    }
  }
}
