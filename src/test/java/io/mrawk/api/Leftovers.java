package io.mrawk.api;

import io.mrawk.jvm.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What runs in a directory have left behind. */
final class Leftovers {
  private Leftovers() {}

  /** Threads, processes working in the directory, and handles on files in it. */
  static List<String> in(Path directory) throws IOException {
    List<String> found = new ArrayList<>(threads());
    String real = directory.toRealPath().toString();
    try (Stream<Path> handles = Files.list(Path.of("/proc/self/fd"))) {
      Stream.concat(handles, Processes.all().stream().map(id -> Path.of("/proc/" + id + "/cwd")))
          .filter(link -> target(link).startsWith(real))
          .forEach(link -> found.add(link.toString()));
    }
    return found;
  }

  static List<String> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(Set.of("mrawk", "mrawk-relay", "mrawk-timed-read", "mrawk-deep-stack")::contains)
        .toList();
  }

  private static String target(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException e) {
      return "gone";
    }
  }
}
