package io.mrawk.runtime.process;

import io.mrawk.runtime.SystemErrors;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * This process's file descriptors, as Linux shows them. Those that the caller left unopened soon
 * hold the JVM's own files, which {@code /dev/fd/3} must not reach.
 */
public final class Descriptors {
  private static final File DIRECTORY = new File("/proc/self/fd");
  private static final int MOST_LINKS = 40;

  // Flags of open(2).
  private static final int ACCESS_MODE = 3;
  private static final int READ_ONLY = 0;
  private static final int WRITE_ONLY = 1;
  private static final int CLOSE_ON_EXEC = 1 << 19;

  /** What each descriptor led to before any script had opened a file or started a command. */
  private static final Map<String, String> AT_START = new HashMap<>();

  private static boolean recorded;

  private Descriptors() {}

  /** Must be called before anything is opened for a script. */
  public static synchronized void recordInherited() {
    if (!recorded) {
      recorded = true;
      for (String number : numbers()) {
        AT_START.put(number, target(number));
      }
    }
  }

  /** None where there is no /proc. */
  public static String[] numbers() {
    String[] numbers = DIRECTORY.list();
    return numbers == null ? new String[0] : numbers;
  }

  public static File file(String number) {
    return new File(DIRECTORY, number);
  }

  /** A file's path or a word such as {@code pipe:[7]}; empty if the descriptor is not open. */
  public static String target(String number) {
    try {
      return Files.readSymbolicLink(file(number).toPath()).toString();
    } catch (IOException e) {
      return "";
    }
  }

  /** Whether the descriptor is a pipe that has been made since the start. */
  public static boolean isNewPipe(String number) {
    String target = target(number);
    return target.startsWith("pipe:") && !target.equals(AT_START.get(number));
  }

  /** Refuses a path that names a descriptor which the caller did not open for this use. */
  public static void requireUsable(Path path, boolean writes) throws IOException {
    recordInherited();
    String number = numberNamedBy(path);
    if (number == null) {
      return;
    }
    String target = target(number);
    if (target.isEmpty() || !target.equals(AT_START.get(number))) {
      throw new IOException(SystemErrors.NO_SUCH_FILE);
    }
    Properties facts = readFacts(new FileInputStream("/proc/self/fdinfo/" + number));
    int flags = Integer.parseInt(facts.getProperty("flags", "2"), 8);
    // The JVM has read from each jar that it holds, which tells those from a jar given as data.
    if ((flags & CLOSE_ON_EXEC) != 0
        || isModules(target)
        || isForSecureRandom(target)
        || (isJar(target) && !"0".equals(facts.getProperty("pos")))) {
      throw new IOException(SystemErrors.NO_SUCH_FILE);
    }
    // Linux opens the descriptor's file afresh, in whichever way is asked.
    if ((flags & ACCESS_MODE) == (writes ? READ_ONLY : WRITE_ONLY)) {
      throw new IOException(SystemErrors.BAD_DESCRIPTOR);
    }
  }

  /** Reads lines of {@code name: value}, as the files under /proc hold them, and closes them. */
  static Properties readFacts(InputStream lines) throws IOException {
    try (lines) {
      Properties facts = new Properties();
      facts.load(lines);
      return facts;
    }
  }

  /** The JVM opens this file first, so it also takes the place of a closed standard input. */
  public static boolean isModules(String target) throws IOException {
    return target.endsWith("/lib/modules")
        && target.equals(
            new File(System.getProperty("java.home"), "lib/modules").getCanonicalPath());
  }

  /** SecureRandom, once anything has used it, holds both of these devices. */
  private static boolean isForSecureRandom(String target) {
    List<String> devices = List.of("/dev/random", "/dev/urandom");
    return devices.contains(target) && AT_START.values().containsAll(devices);
  }

  private static boolean isJar(String target) throws IOException {
    boolean isJar = target.endsWith(".jar");
    for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
      isJar = isJar || new File(entry).getCanonicalPath().equals(target);
    }
    return isJar;
  }

  private static @Nullable String numberNamedBy(Path path) throws IOException {
    Path link = path;
    for (int followed = 0; followed < MOST_LINKS && Files.isSymbolicLink(link); followed++) {
      Path directory = link.toAbsolutePath().resolveSibling("").toRealPath();
      if (directory.endsWith("fd") && isWithinOwnProcess(directory)) {
        return String.valueOf(link.getFileName());
      }
      link = directory.resolve(Files.readSymbolicLink(link));
    }
    return null;
  }

  /** Each thread shows the same descriptors in a directory of its own. */
  private static boolean isWithinOwnProcess(Path directory) throws IOException {
    return directory.startsWith("/proc")
        && directory.startsWith(Path.of("/proc/self").toRealPath());
  }
}
