package io.mrawk.runtime.stream;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.format.SeekableFile;
import io.mrawk.format.TextSource;
import io.mrawk.host.Host;
import io.mrawk.host.Sources;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.runtime.compression.DetectedInput;
import io.mrawk.runtime.process.Commands;
import io.mrawk.runtime.process.Descriptors;
import io.mrawk.runtime.process.RunningCommand;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.syntax.Redirect;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything that a run reads and writes: its standard streams, files and commands. */
public final class Streams {
  public static final int NOT_OPEN = -1;

  public final Output standardOutput;
  public final Output standardError;
  public final OpenFiles files;
  public final InPlaceEditor editor;

  public final Host host;
  public final Sources sources;
  private final Control control;
  private final ScriptState script;
  private final SharedSink outputSink;
  private final SharedSink errorSink;

  /** Standard output for commands, which stays put when an edit takes the script's. */
  private final SharedSink commandSink;

  private final Commands commands;
  private final RowSource standardInput;
  private final Map<Str, Channel> writers = new LinkedHashMap<>();
  private final Map<Str, Channel> readers = new LinkedHashMap<>();

  /** Scripts mostly write to one name many times in a row. */
  private @Nullable Channel lastWriter;

  /** How many files and commands have been opened. */
  long opened;

  private @Nullable HeldOutput held;

  public Streams(Host host, Sources sources, ScriptState script) {
    this.host = host;
    this.sources = sources;
    this.control = sources.control;
    this.script = script;
    Object turn = new Object();
    outputSink = new SharedSink(host.output, host, turn);
    commandSink = new SharedSink(host.output, null, turn);
    errorSink = new SharedSink(host.errors, null, turn);
    standardOutput =
        new Output(
            outputSink,
            Output.STANDARD_OUTPUT,
            host.lineBuffered ? Output.UNBUFFERED : Output.BUFFERED);
    standardOutput.takesRows = host.rows != null;
    standardError = new Output(errorSink, "standard error", Output.UNBUFFERED);
    // A host's own stream may not expect to be read from another thread.
    InputStream input = host.ownsProcess ? timed(host.input, Str.of("-")) : host.input;

    standardInput =
        host.source == null
            ? sources.read(input, Sources.STANDARD_INPUT)
            : host.source.open(sources);
    if (standardInput instanceof TextSource text) {
      text.hasNoHead = host.inputHasNoHead;
    }
    files = new OpenFiles(host);
    commands = new Commands(host, control, commandSink, errorSink);
    editor = new InPlaceEditor(this);
  }

  /** Opens an input file, which the caller gives back to {@link #closeInput}. */
  public RowSource openInput(Str name) throws IOException {
    String text = name.toString();
    if (ScriptFacts.isStandardInput(text)) {
      if (host.ownsProcess && new File("/dev/stdin").isDirectory()) {
        throw new IsDirectoryException();
      }
      if (host.ownsProcess && Descriptors.isModules(Descriptors.target("0"))) {
        throw new IOException(SystemErrors.BAD_DESCRIPTOR);
      }
      return standardInput;
    }
    RowSource parquet = text.endsWith(".parquet") ? openParquet(name) : null;
    if (parquet != null) {
      return parquet;
    }
    InputStream file = files.read(name);
    InputStream content;
    try {
      content = DetectedInput.of(file, text);
      // Plain text has been recognised by now, and needs no second look.
      parquet = content instanceof DetectedInput ? openParquet(name) : null;
    } catch (IOException | Fault e) {
      file.close();
      throw e;
    }
    if (parquet != null) {
      file.close();
      return parquet;
    }
    return sources.read(file instanceof FileInputStream ? content : timed(content, name), text);
  }

  /** The rows of a regular file of Parquet, or null for any other. */
  public @Nullable RowSource openParquet(Str name) throws IOException {
    SeekableFile file = files.openParquet(name);
    return file == null ? null : sources.readParquet(file, ExactText.decode(name));
  }

  private InputStream timed(InputStream source, Str name) {
    return script.maySetReadTimeout() ? new TimedInput(source, name, script) : source;
  }

  public boolean isStandardInput(RowSource reader) {
    return reader == standardInput;
  }

  public void closeInput(RowSource reader) throws IOException {
    if (reader != standardInput) {
      reader.close();
    }
  }

  /** The destination of a redirected {@code print}, opened on first use. */
  public Output output(Redirect.Kind kind, Str name) {
    Channel channel = lastWriter;
    if (channel == null || !channel.name.equals(name)) {
      channel = writers.get(name);
      if (channel == null) {
        channel = openWriter(kind, requireName(name));
      }
      lastWriter = channel;
    }
    if (channel.kind != kind) {
      requireSameUse(channel, kind);
    }
    if (channel.output == null) {
      throw Fault.cannot(
          "write to \"" + name + "\" after closing its input",
          new IOException(SystemErrors.BAD_DESCRIPTOR));
    }
    return channel.output;
  }

  /** The source of a redirected {@code getline}, opened on first use. */
  public RowSource reader(Redirect.Kind kind, Str name) throws IOException {
    Channel channel = readers.get(name);
    if (channel == null) {
      channel = openReader(kind, requireName(name));
    }
    requireSameUse(channel, kind);
    if (channel.reader == null) {
      throw new Fault("cannot read from \"" + name + "\" after closing its output");
    }
    channel.flush();
    return channel.reader;
  }

  private static Str requireName(Str name) {
    if (name.isEmpty()) {
      throw new Fault("the name of the file or command is an empty string");
    }
    if (name.toString().startsWith("/inet") && name.toString().matches("/inet[46]?/(tcp|udp)/.*")) {
      throw new Fault("network files such as \"" + name + "\" are not supported");
    }
    return name.compact();
  }

  private static void requireSameUse(Channel channel, Redirect.Kind kind) {
    if (channel.kind != kind && !(isFile(kind) && isFile(channel.kind))) {
      throw new Fault(
          "\"" + channel.name + "\" is already open with another operator; close it first");
    }
  }

  private static boolean isFile(Redirect.Kind kind) {
    return kind == Redirect.Kind.FILE || kind == Redirect.Kind.APPEND;
  }

  private Channel openWriter(Redirect.Kind kind, Str name) {
    if (!isFile(kind)) {
      return startCommand(kind, name, true, kind == Redirect.Kind.COPROCESS);
    }
    Channel channel = new Channel(name, kind);
    channel.output = standardOutputNamed(name);
    channel.standard = channel.output != null;
    if (channel.output == null) {
      try {
        boolean append = kind == Redirect.Kind.APPEND || name.toString().startsWith("/dev/fd/");
        boolean terminal = name.toString().equals("/dev/tty");
        int buffered =
            Compression.of(name.toString()) == null
                ? Output.BUFFERED_FOR_FILES
                : Output.BUFFERED_TO_COMPRESS;
        int threshold = terminal ? Output.UNBUFFERED : buffered;
        channel.output = new Output(files.write(name, append), "\"" + name + "\"", threshold);
      } catch (IOException e) {
        throw Fault.cannot("open \"" + name + "\" for writing", e);
      }
    }
    return register(channel);
  }

  private @Nullable Output standardOutputNamed(Str name) {
    return switch (name.toString()) {
      case "/dev/stdout", "/dev/fd/1", "-" -> standardOutput;
      case "/dev/stderr", "/dev/fd/2" -> standardError;
      default -> null;
    };
  }

  private Channel openReader(Redirect.Kind kind, Str name) throws IOException {
    if (!isFile(kind)) {
      return startCommand(kind, name, kind == Redirect.Kind.COPROCESS, true);
    }
    Channel channel = new Channel(name, kind);
    channel.reader = openInput(name);
    channel.standard = channel.reader == standardInput;
    return register(channel);
  }

  private Channel startCommand(Redirect.Kind kind, Str command, boolean feeds, boolean reads) {
    flushAll();
    Channel channel = new Channel(command, kind);
    RunningCommand child = commands.start(command, script.environment(), feeds, reads);
    String description = "the command \"" + command + "\"";
    channel.child = child;
    if (feeds) {
      int threshold = host.lineBuffered ? Output.UNBUFFERED : Output.BUFFERED_FOR_FILES;
      channel.output = new Output(child.input, description, threshold);
    }
    if (reads) {
      TextSource printed = sources.read(timed(child.output, command), description);
      printed.isFile = false;
      channel.reader = printed;
    }
    return register(channel);
  }

  private Channel register(Channel channel) {
    channel.sequence = opened++;
    if (channel.output != null) {
      channel.output.heldBy(held);
    }
    Channel other = channel.output == null ? null : writers.putIfAbsent(channel.name, channel);
    if (other == null && channel.reader != null) {
      other = readers.putIfAbsent(channel.name, channel);
    }
    if (other != null) {
      writers.remove(channel.name, channel);
      channel.close();
      requireSameUse(other, channel.kind);
    }
    return channel;
  }

  /** Runs a command to its end and returns its exit status. */
  public int system(Str command) {
    flushAll();
    return command.isEmpty()
        ? 0
        : unlessStopped(commands.start(command, script.environment(), false, false).await());
  }

  /** Moves this run's later files and commands. The JVM's own directory cannot change. */
  public void changeDirectory(Str name) throws IOException {
    commands.changedDirectory = files.changeDirectory(name);
  }

  /**
   * Sends what the script and its later commands print to a stream, or with null to the host again.
   */
  void divertOutput(@Nullable OutputStream stream) {
    outputSink.switchTo(stream == null ? host.output : stream);
    commands.diverted = stream;
  }

  void closePipesSince(long first) {
    for (Channel channel : List.copyOf(writers.values())) {
      if (channel.kind == Redirect.Kind.PIPE && channel.sequence >= first) {
        close(channel);
      }
    }
  }

  /** Makes it possible to take output back. Call this before the script opens anything. */
  public HeldOutput holdOutput() {
    held = new HeldOutput();
    standardOutput.heldBy(held);
    standardError.heldBy(held);
    return held;
  }

  public void warn(String message) {
    standardError.buffer.append(Str.of("mrawk: warning: " + message + "\n"));
    standardError.flush();
  }

  public void flushAll() {
    standardOutput.flush();
    for (Channel channel : writers.values()) {
      channel.flush();
    }
  }

  /** Flushes one destination; false if none has this name. */
  public boolean flush(Str name) {
    Channel channel = writers.get(name);
    Output output = channel == null ? standardOutputNamed(name) : channel.output;
    if (output != null) {
      output.flush();
    }
    return output != null;
  }

  /** Closes what was last opened under a name, and returns its status or {@link #NOT_OPEN}. */
  public int close(Str name) {
    Channel writer = writers.get(name);
    Channel reader = readers.get(name);
    Channel channel =
        writer == null || (reader != null && reader.sequence > writer.sequence) ? reader : writer;
    return channel == null ? NOT_OPEN : close(channel);
  }

  /** Closes one end of a coprocess. Anything else is closed whole. */
  public int closeEnd(Str name, boolean writingEnd) {
    Channel channel = writers.get(name);
    if (channel == null || channel.kind != Redirect.Kind.COPROCESS) {
      return close(name);
    }
    if (writingEnd) {
      channel.closeOutput();
    } else {
      channel.closeReader();
    }
    return channel.output == null && channel.reader == null ? close(channel) : 0;
  }

  private int close(Channel channel) {
    if (channel.child != null) {
      standardOutput.flush();
    }
    writers.remove(channel.name, channel);
    readers.remove(channel.name, channel);
    lastWriter = null;
    return unlessStopped(channel.close());
  }

  /** A stopped run's commands are killed, and the script must not go on from there. */
  private int unlessStopped(int status) {
    control.poll();
    return status;
  }

  /**
   * Closes everything, the newest first, and then throws the first failure if any. As in gawk,
   * standard output is flushed last, so a footer follows what {@code print | "sort"} gives.
   */
  public void closeAll() {
    RuntimeException first = null;
    for (Channel channel : newestFirst()) {
      try {
        channel.close();
      } catch (RuntimeException e) {
        first = first == null ? e : first;
      }
    }
    try {
      standardOutput.flush();
    } finally {
      try {
        commands.finish();
      } finally {
        editor.removeDraft();
        closeHostSource();
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private Collection<Channel> newestFirst() {
    Map<Long, Channel> open = new TreeMap<>();
    for (Map<Str, Channel> channels : List.of(writers, readers)) {
      for (Channel channel : channels.values()) {
        open.put(-channel.sequence, channel);
      }
    }
    return open.values();
  }

  /** The host's own stream stays open, but what the run has opened for it does not. */
  private void closeHostSource() {
    try {
      if (host.source != null) {
        standardInput.close();
      }
    } catch (IOException e) {
      throw Fault.cannot("close " + standardInput.name(), e);
    }
  }

  /** Frees a stopped run from the command or FIFO that it waits on. Any thread may call this. */
  public void unblock() {
    commands.kill();
    files.unblock();
  }

  /** Refuses all further writes to the host's streams. Any thread may call this. */
  public void cutOff() {
    outputSink.cutOff();
    commandSink.cutOff();
    errorSink.cutOff();
  }

  /** The buffers of all that is open. */
  public void addTo(HeldBytes held) {
    held.addValue(standardInput);
    held.addValue(standardOutput.buffer.array());
    held.addValue(standardError.buffer.array());
    for (Channel channel : newestFirst()) {
      held.addValue(channel.name);
      held.addValue(channel.output == null ? null : channel.output.buffer.array());
      held.addValue(channel.reader);
    }
  }
}
