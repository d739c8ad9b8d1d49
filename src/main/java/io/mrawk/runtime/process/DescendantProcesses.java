package io.mrawk.runtime.process;

import io.mrawk.jvm.Processes;
import java.util.List;

/**
 * The processes that descend from a run or from one of its commands. An orphan is no longer
 * anyone's descendant, so they are known by a variable that they inherit. A process group would
 * serve too, but would hide them from Ctrl-C and from YARN. Without /proc, none is ever found.
 *
 * @param mark what the variable's value starts with. A command's mark starts with its run's.
 */
record DescendantProcesses(String mark) {
  static final String VARIABLE = "MRAWK_COMMAND";

  /** Their IDs. */
  List<Long> living() {
    String entry = VARIABLE + "=" + mark;
    return Processes.all().stream()
        .filter(id -> Processes.read(id, "environ").contains(entry))
        .toList();
  }
}
