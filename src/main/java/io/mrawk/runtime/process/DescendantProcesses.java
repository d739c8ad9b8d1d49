package io.mrawk.runtime.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.jvm.Processes;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The processes that descend from a run or from one of its commands. An orphan is no longer
 * anyone's descendant, so they are known by a variable that they inherit. A process group would
 * serve too, but would hide them from Ctrl-C and from YARN. Without /proc, none is ever found.
 */
final class DescendantProcesses {
  private static final String VARIABLE = "MRAWK_COMMAND";

  private final String mark;
  private long branches;

  private DescendantProcesses(String mark) {
    this.mark = mark;
  }

  static DescendantProcesses fresh() {
    return new DescendantProcesses(UUID.randomUUID() + ".");
  }

  /**
   * Those of the processes that will descend from the command that starts with the given
   * environment.
   */
  DescendantProcesses branch(Map<String, String> environment) {
    DescendantProcesses branch = new DescendantProcesses(mark + branches++ + ".");
    environment.put(VARIABLE, branch.mark);
    return branch;
  }

  /** Their IDs. */
  List<Long> living() {
    return Processes.all().stream().filter(this::includes).toList();
  }

  private boolean includes(long process) {
    try (InputStream in = new FileInputStream("/proc/" + process + "/environ")) {
      return new String(in.readAllBytes(), ISO_8859_1).contains(VARIABLE + "=" + mark);
    } catch (IOException e) {
      // It has ended, or is another user's.
      return false;
    }
  }
}
