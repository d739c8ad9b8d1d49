package io.mrawk.runtime;

import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Starts a script's shell commands and sees them to their end. */
final class Commands {
  private final Host host;
  private final OutputStream output;
  private final OutputStream errors;
  private final Set<Child> running = ConcurrentHashMap.newKeySet();

  Commands(Host host, OutputStream output, OutputStream errors) {
    this.host = host;
    this.output = output;
    this.errors = errors;
  }

  /** Starts a command. Streams that the script does not take are joined to the run's own. */
  Child start(Str command, Map<String, String> environment, boolean feeds, boolean reads) {
    Path directory = host.commandDirectory();
    if (directory == null) {
      throw new Fault("this script may not run commands, such as \"" + command + "\"");
    }
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", shellText(command));
    builder.directory(directory.toAbsolutePath().toFile());
    if (host.ownsProcess()) {
      builder.redirectInput(feeds ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.INHERIT);
      builder.redirectOutput(
          reads ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.INHERIT);
      builder.redirectError(ProcessBuilder.Redirect.INHERIT);
    }
    try {
      setEnvironment(builder.environment(), environment);
      Child child = new Child(builder.start(), command.toString());
      running.add(child);
      if (!host.ownsProcess()) {
        child.joinToRun(feeds, reads);
      }
      return child;
    } catch (IOException | IllegalArgumentException e) {
      throw Fault.cannot("run \"" + command + "\"", e);
    }
  }

  /** Entries that agree are left alone, so they keep bytes that do not decode. */
  private static void setEnvironment(Map<String, String> inherited, Map<String, String> wanted) {
    inherited.keySet().removeIf(name -> !wanted.containsKey(name));
    wanted.forEach(
        (name, value) -> {
          if (!value.equals(inherited.get(name))) {
            inherited.put(name, value);
          }
        });
  }

  /** Java passes arguments as characters, so bytes beyond ASCII travel as escapes for printf. */
  private static String shellText(Str command) {
    if (Bytes.isAscii(command.bytes, command.start, command.end)) {
      return command.toString();
    }
    StringBuilder escaped = new StringBuilder("eval \"$(printf '");
    for (int i = 0; i < command.length(); i++) {
      int value = command.at(i);
      if (value < 0x80 && Character.isLetterOrDigit(value)) {
        escaped.append((char) value);
      } else {
        escaped.append('\\').append(value >> 6).append(value >> 3 & 7).append(value & 7);
      }
    }
    return escaped.append("')\"").toString();
  }

  /** Kills every command and what it started. Any thread may call this. */
  void kill() {
    for (Child child : running) {
      List<ProcessHandle> descendants = child.process.descendants().toList();
      child.process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** A command that has been started. */
  final class Child {
    final Process process;
    private final String command;
    private final List<Thread> relays = new ArrayList<>();
    private volatile @Nullable Exception relayFailure;

    Child(Process process, String command) {
      this.process = process;
      this.command = command;
    }

    private void joinToRun(boolean feeds, boolean reads) throws IOException {
      if (!feeds) {
        process.getOutputStream().close();
      }
      if (!reads) {
        relay(process.getInputStream(), output);
      }
      relay(process.getErrorStream(), errors);
    }

    private void relay(InputStream from, OutputStream to) {
      Thread thread =
          new Thread(
              () -> {
                try (from) {
                  from.transferTo(to);
                } catch (IOException | RuntimeException e) {
                  relayFailure = e;
                }
              },
              "mrawk-relay");
      thread.setDaemon(true);
      thread.start();
      relays.add(thread);
    }

    /** Waits for the command and all of its output, and returns its exit status. */
    int await() {
      try {
        int status = process.waitFor();
        for (Thread relay : relays) {
          relay.join();
        }
        running.remove(this);
        Exception failure = relayFailure;
        if (failure != null) {
          throw Fault.cannot("pass on the output of \"" + command + "\"", failure);
        }
        return status;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new Fault("interrupted while waiting for \"" + command + "\"", e);
      }
    }
  }
}
