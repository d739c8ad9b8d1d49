package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job whose commands name mawk. */
class MawkJobTest {
  private LocalJobs jobs;

  @BeforeEach
  void writeFiles(@TempDir Path directory) throws IOException {
    jobs = new LocalJobs(directory).file("in/a", "0x1A\n");
  }

  @Test
  void eachPhaseFollowsTheAwkThatItNames() throws IOException {
    jobs.file("s.awk", "{ print $0, $1 + 0, 010 }");
    JobResult result =
        jobs.run("-files s.awk -input in -mapper 'mawk -f s.awk' -reducer 'awk -f s.awk'");
    assertThat(result.text()).isEqualTo("0x1A 26 10\t 0 8\n");
    assertThat(result.log()).contains("mapper: runs in the JVM");
  }

  @Test
  void aScriptThatNeedsMawkForksAndSaysWhy() throws IOException {
    jobs.file("tools/mawk", "#!/bin/sh\necho \"forked $1\"\ncat >/dev/null\n");
    JobResult result = jobs.run("-files tools/mawk -input in -mapper 'mawk /a{2}/'");
    assertThat(result.text()).isEqualTo("forked /a{2}/\t\n");
    assertThat(result.log()).containsPattern("mapper: forks.*only in some versions of mawk");
  }

  @Test
  void aSyntaxErrorStillStopsTheJob() throws IOException {
    assertThat(jobs.run("-input in -mapper 'mawk 1+*2'").refusal()).contains("does not compile");
  }
}
