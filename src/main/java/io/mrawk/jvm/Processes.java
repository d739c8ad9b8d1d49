package io.mrawk.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds and kills processes by their IDs. Java 8 can do neither, so there it asks /proc and sh. */
public final class Processes {
  private static final boolean HAS_HANDLES = JavaVersion.FEATURE >= 9;

  // Fields of a process's file "stat", once its name is left out.
  private static final int ID = 0;
  private static final int PARENT = 2;

  private Processes() {}

  /** The processes in /proc; none where there is no such directory. */
  public static List<Long> all() {
    List<Long> ids = new ArrayList<>();
    for (String name : Objects.requireNonNullElse(new File("/proc").list(), new String[0])) {
      if (Character.isDigit(name.charAt(0))) {
        ids.add(Long.valueOf(name));
      }
    }
    return ids;
  }

  /**
   * Kills a process and all that descend from it. Process.destroyForcibly would also close the
   * pipes, and wait for whoever is blocked on one.
   */
  public static void killWithDescendants(Process process) {
    long id = idOf(process);
    List<Long> family = new ArrayList<>(List.of(id));
    family.addAll(descendants(id));
    kill(family);
  }

  /** Kills all that descend from this JVM. */
  public static void killOwnDescendants() {
    long own = HAS_HANDLES ? ProcessHandle.current().pid() : statField("self", ID);
    kill(own < 0 ? List.of() : descendants(own));
  }

  /** Kills those of the processes that still run. */
  public static void kill(List<Long> ids) {
    if (HAS_HANDLES) {
      for (long id : ids) {
        Optional<ProcessHandle> process = ProcessHandle.of(id);
        if (process.isPresent()) {
          process.get().destroyForcibly();
        }
      }
    } else if (!ids.isEmpty()) {
      killThroughShell(ids);
    }
  }

  private static void killThroughShell(List<Long> ids) {
    String command =
        "kill -s KILL " + ids.stream().map(String::valueOf).collect(Collectors.joining(" "));
    try {
      new ProcessBuilder("/bin/sh", "-c", "exec 2>/dev/null; " + command).start().waitFor();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static long idOf(Process process) {
    if (HAS_HANDLES) {
      return process.pid();
    }
    try {
      Field id = process.getClass().getDeclaredField("pid");
      id.setAccessible(true);
      return id.getInt(process);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JVM does not tell a process's ID", e);
    }
  }

  private static List<Long> descendants(long ancestor) {
    List<Long> found = new ArrayList<>();
    if (HAS_HANDLES) {
      Optional<ProcessHandle> process = ProcessHandle.of(ancestor);
      for (Object each :
          process.isPresent() ? process.get().descendants().toArray() : new Object[0]) {
        found.add(((ProcessHandle) each).pid());
      }
      return found;
    }
    Map<Long, List<Long>> children = new HashMap<>();
    for (long id : all()) {
      children.computeIfAbsent(statField(id, PARENT), parent -> new ArrayList<>()).add(id);
    }
    found.addAll(children.getOrDefault(ancestor, List.of()));
    for (int i = 0; i < found.size(); i++) {
      found.addAll(children.getOrDefault(found.get(i), List.of()));
    }
    return found;
  }

  /** A file that /proc has for a process. It is empty if that has ended, or is another user's. */
  public static String read(Object id, String file) {
    try (InputStream in = new FileInputStream("/proc/" + id + "/" + file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  /** Gives -1 if the process has ended. Its name, in brackets, may hold anything. */
  private static long statField(Object id, int field) {
    String line = read(id, "stat").replaceFirst("(?s) \\(.*\\) ", " ");
    return line.isEmpty() ? -1 : Long.parseLong(line.split(" ", -1)[field]);
  }

  /**
   * Has this JVM start commands as Java 8 does on Linux, in half the time that its helper program
   * takes. Java 25 warns of that way, so it keeps its own.
   */
  public static void startWithoutHelper() {
    String setting = "jdk.lang.Process.launchMechanism";
    if (JavaVersion.FEATURE < 25
        && System.getProperty("os.name", "").equals("Linux")
        && System.getProperty(setting) == null) {
      System.setProperty(setting, "VFORK");
    }
  }
}
