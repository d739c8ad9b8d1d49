package io.mrawk.runtime.process;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringTokenizer;

/** The ids of this process and its user, under the names that PROCINFO gives them. */
public final class ProcessIds {
  private static final File STATUS = new File("/proc/self/status");

  /** Prints what Linux's file would hold, for a system that lacks it. */
  private static final String STATUS_COMMAND =
      """
      echo Pid: $PPID
      echo PPid: $(ps -o ppid= -p $PPID)
      echo NSpgid: $(ps -o pgid= -p $PPID)
      echo Uid: $(id -ru) $(id -u)
      echo Gid: $(id -rg) $(id -g)
      echo Groups: $(id -G)
      """;

  private ProcessIds() {}

  /** Leaves out any id that the system will not tell. */
  public static Map<String, Long> current() {
    try {
      return STATUS.canRead()
          ? from(Descriptors.readFacts(new FileInputStream(STATUS)))
          : fromCommands();
    } catch (IOException e) {
      return Map.of();
    }
  }

  static Map<String, Long> fromCommands() throws IOException {
    Process shell = new ProcessBuilder("/bin/sh", "-c", STATUS_COMMAND).start();
    return from(Descriptors.readFacts(shell.getInputStream()));
  }

  static Map<String, Long> from(Map<?, ?> status) {
    Map<String, Long> ids = new LinkedHashMap<>();
    name(words(status, "Pid"), ids, "pid");
    name(words(status, "PPid"), ids, "ppid");
    name(words(status, "NSpgid"), ids, "pgrpid");
    name(words(status, "Uid"), ids, "uid", "euid");
    name(words(status, "Gid"), ids, "gid", "egid");
    StringTokenizer groups = words(status, "Groups");
    for (int i = 1; groups.hasMoreTokens(); i++) {
      name(groups, ids, "group" + i);
    }
    return ids;
  }

  private static StringTokenizer words(Map<?, ?> status, String line) {
    return new StringTokenizer(Objects.toString(status.get(line), ""));
  }

  private static void name(StringTokenizer words, Map<String, Long> ids, String... names) {
    for (int i = 0; i < names.length && words.hasMoreTokens(); i++) {
      ids.put(names[i], Long.valueOf(words.nextToken()));
    }
  }
}
