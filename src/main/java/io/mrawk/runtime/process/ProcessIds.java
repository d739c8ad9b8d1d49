package io.mrawk.runtime.process;

import io.mrawk.format.line.BlankSplitter;
import io.mrawk.format.line.Fields;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The ids of this process and its user, under the names that PROCINFO gives them. */
public final class ProcessIds {
  private static final Path STATUS = Path.of("/proc/self/status");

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
      return Files.isReadable(STATUS) ? from(ProcFiles.read(STATUS)) : fromCommands();
    } catch (IOException e) {
      return Map.of();
    }
  }

  static Map<String, Long> fromCommands() throws IOException {
    Process shell = new ProcessBuilder("/bin/sh", "-c", STATUS_COMMAND).start();
    return from(ProcFiles.read(shell.getInputStream()));
  }

  static Map<String, Long> from(Map<String, String> status) {
    Map<String, Long> ids = new LinkedHashMap<>();
    name(words(status, "Pid"), ids, "pid");
    name(words(status, "PPid"), ids, "ppid");
    name(words(status, "NSpgid"), ids, "pgrpid");
    name(words(status, "Uid"), ids, "uid", "euid");
    name(words(status, "Gid"), ids, "gid", "egid");
    Fields groups = words(status, "Groups");
    for (int i = 1; i <= groups.count; i++) {
      ids.put("group" + i, Long.valueOf(groups.value(i).toString()));
    }
    return ids;
  }

  private static Fields words(Map<String, String> status, String line) {
    Fields words = new Fields();
    words.split(Str.of(status.getOrDefault(line, "")), BlankSplitter.INSTANCE);
    return words;
  }

  private static void name(Fields words, Map<String, Long> ids, String... names) {
    for (int i = 0; i < Math.min(names.length, words.count); i++) {
      ids.put(names[i], Long.valueOf(words.value(i + 1).toString()));
    }
  }
}
