package io.mrawk.runtime.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.mrawk.host.Host;
import io.mrawk.jvm.Processes;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Starts a script's shell commands and sees them to their end. */
public final class Commands {
  /** How long commands left in the background get to end by themselves. */
  private static final long GRACE_MILLIS = 1000;

  private static final long POLL_MILLIS = 5;

  private final Host host;
  private final Control control;
  private final OutputStream output;
  private final OutputStream errors;
  private final Set<RunningCommand> unfinished = ConcurrentHashMap.newKeySet();

  /** Null until a command starts, and always in a standalone awk, whose commands may outlive it. */
  private volatile @Nullable DescendantProcesses descendants;

  private long marked;

  /** Where later commands start, once the script has changed its directory. It grants nothing. */
  public @Nullable Path changedDirectory;

  /** Takes the output of later commands in place of the run's own stream. */
  public @Nullable OutputStream diverted;

  public Commands(Host host, Control control, OutputStream output, OutputStream errors) {
    this.host = host;
    this.control = control;
    this.output = output;
    this.errors = errors;
  }

  /** Starts a command. Streams that the script does not take are joined to the run's own. */
  public RunningCommand start(
      Str command, Map<String, String> environment, boolean feeds, boolean reads) {
    Path directory = host.commandDirectory;
    if (directory == null) {
      throw new Fault("this script may not run commands, such as \"" + command + "\"");
    }
    host.beforeCommand();
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", shellText(command));
    builder.directory(
        (changedDirectory == null ? directory : changedDirectory).toAbsolutePath().toFile());
    if (host.ownsProcess) {
      builder.inheritIO();
    }
    if (feeds) {
      builder.redirectInput(ProcessBuilder.Redirect.PIPE);
    }
    try {
      setEnvironment(builder.environment(), environment);
      return start(builder, command.toString(), feeds, reads);
    } catch (IOException | IllegalArgumentException e) {
      throw Fault.cannot("run \"" + command + "\"", e);
    }
  }

  private RunningCommand start(ProcessBuilder builder, String command, boolean feeds, boolean reads)
      throws IOException {
    boolean relays = !host.ownsProcess;
    DescendantProcesses own = relays ? mark(builder.environment()) : null;
    // With no destination, a command that the script does not read inherits the process's output.
    OutputStream destination = reads ? null : diverted == null && relays ? output : diverted;
    control.poll();
    try (CommandPipe results = reads || destination != null ? new CommandPipe() : null;
        CommandPipe messages = relays ? new CommandPipe() : null) {
      if (results != null) {
        builder.redirectOutput(results.redirect());
      }
      if (messages != null) {
        builder.redirectError(messages.redirect());
      }
      Process process = builder.start();
      InputStream written =
          results == null ? process.getInputStream() : results.take(process.getInputStream());
      RunningCommand child = new RunningCommand(process, written, command, own, unfinished);
      unfinished.add(child);
      if (destination != null) {
        child.relay(written, destination);
      }
      if (messages != null) {
        child.relay(messages.take(process.getErrorStream()), errors);
        if (!feeds) {
          process.getOutputStream().close();
        }
      }
      return child;
    }
  }

  /** Marks the environment of a command, and so all that will descend from it. */
  private DescendantProcesses mark(Map<String, String> environment) {
    DescendantProcesses ofRun = descendants;
    ofRun = ofRun == null ? new DescendantProcesses(UUID.randomUUID() + ".") : ofRun;
    descendants = ofRun;
    String mark = ofRun.mark() + marked++ + ".";
    environment.put(DescendantProcesses.VARIABLE, mark);
    return new DescendantProcesses(mark);
  }

  /** Entries that agree are left alone, so they keep bytes that do not decode. */
  private static void setEnvironment(Map<String, String> inherited, Map<String, String> wanted) {
    inherited.keySet().removeIf(name -> !wanted.containsKey(name));
    wanted.forEach(
        (name, value) -> {
          String own = inherited.get(name);
          if (!value.equals(own) && !ExactText.encode(value).toString().equals(own)) {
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
  public void kill() {
    for (RunningCommand child : unfinished) {
      child.kill();
    }
    Processes.kill(survivors());
  }

  private List<Long> survivors() {
    DescendantProcesses known = descendants;
    return known == null ? List.of() : known.living();
  }

  /** Sees to it that no process or relay is left when the run ends. */
  public void finish() {
    if (descendants == null && unfinished.isEmpty()) {
      return;
    }
    try {
      if (control.stopReason() == null) {
        endBackground();
      }
    } finally {
      for (long waited = 0; waited < GRACE_MILLIS && !isQuiet(); waited += POLL_MILLIS) {
        kill();
        if (waited >= GRACE_MILLIS / 10) {
          unfinished.forEach(RunningCommand::interruptRelays);
        }
        pause();
      }
    }
  }

  private void endBackground() {
    long start = System.nanoTime();
    List<Long> left = survivors();
    while (!left.isEmpty() && NANOSECONDS.toMillis(System.nanoTime() - start) < GRACE_MILLIS) {
      pause();
      control.poll();
      left = survivors();
    }
    if (!left.isEmpty()) {

      try {
        errors.write(
            "mrawk: warning: the run is over, so its background commands are killed\n"
                .getBytes(UTF_8));
      } catch (IOException e) {
        // The commands must be killed even if nobody can be told.
      }
    }
    for (; !left.isEmpty(); left = survivors()) {
      Processes.kill(left);
      pause();
      control.poll();
    }
    for (RunningCommand child : unfinished) {
      child.awaitOutput();
    }
  }

  private boolean isQuiet() {
    return unfinished.stream().allMatch(RunningCommand::isOver) && survivors().isEmpty();
  }

  /** An interrupt only means that the run is stopped, which {@link Control} knows too. */
  private static void pause() {
    Thread.interrupted();
    LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
  }
}
