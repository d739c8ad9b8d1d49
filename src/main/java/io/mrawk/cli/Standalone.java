package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.host.Host;
import io.mrawk.host.Locator;
import io.mrawk.profile.Profile;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Failure;
import io.mrawk.run.ProcessEnvironment;
import io.mrawk.run.Run;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.stream.FileAccess;
import io.mrawk.runtime.stream.IsDirectoryException;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out one awk command line, for the command itself or for {@code mrawk test}. */
public final class Standalone {
  private static final int MISTAKE = 1;
  private static final int FATAL = 2;

  /** What a shell reports for a process that SIGPIPE ended, as it would end awk. */
  private static final int OUTPUT_CLOSED = 141;

  private final Host host;
  private final Path directory;
  private final Locator files;
  private final @Nullable Consumer<Profile> profiles;
  private boolean hasFailed;

  /** With a consumer of profiles, the script is profiled whatever its options say. */
  public Standalone(Host host, Path directory, @Nullable Consumer<Profile> profiles) {
    this.host = host;
    this.directory = directory;
    this.profiles = profiles;
    files = FileAccess.within(directory);
  }

  /** Returns the exit status. The words are those after the command's name. */
  public int run(List<byte[]> words) {
    try {
      return run(CommandLine.parseBytes(words));
    } catch (Failure failure) {
      return failure.isOutputClosed
          ? OUTPUT_CLOSED
          : fail(failure.getMessage() + "\n", isFatal(failure) ? FATAL : MISTAKE);
    } catch (IOException e) {
      return fail("mrawk: error: " + e.getMessage() + "\n", FATAL);
    }
  }

  /** Whether the status came from an error, and not from the script's own {@code exit}. */
  public boolean hasFailed() {
    return hasFailed;
  }

  /** To gawk, a script that is a directory is a mistake, and one that is missing is fatal. */
  private static boolean isFatal(Failure failure) {
    return failure.stage == Failure.Stage.RUN
        ? !failure.isAtLastFlush
        : failure.getCause() != null && !(failure.getCause() instanceof IsDirectoryException);
  }

  private int run(CommandLine arguments) throws IOException {
    if (arguments.has(Option.HELP)) {
      return print(Help.text());
    }
    if (arguments.has(Option.VERSION)) {
      return print("mrawk " + Main.class.getPackage().getImplementationVersion() + "\n");
    }
    Map<String, String> environment = ProcessEnvironment.read();
    CompiledScript script = arguments.compile(files, environment);
    if (arguments.has(Option.DUMP_SYNTAX)) {
      return print(script.syntaxTree());
    }
    if (arguments.has(Option.PLAN)) {
      PlanReport report = new PlanReport(script, arguments);
      return Math.max(print(report.text()), report.splits() ? 0 : MISTAKE);
    }
    boolean isProfiled = profiles != null || arguments.has(Option.PROFILE);
    Run run = arguments.newRun(isProfiled ? script.profiled() : script, host, files, directory);
    run.useEnvironment(environment);
    if (!arguments.has(Option.THREADS)) {
      run.options.set(Option.THREADS, Integer.toString(Runtime.getRuntime().availableProcessors()));
    }
    return execute(run, arguments);
  }

  @SuppressWarnings("try") // These only need to be closed.
  private int execute(Run run, CommandLine arguments) throws IOException {
    boolean setsAside = arguments.has(Option.MAX_BAD_RECORDS) || arguments.has(Option.BAD_RECORDS);
    try (Closeable profile =
            arguments.has(Option.PROFILE) ? new ProfileFile(run, arguments, files) : null;
        Closeable log = setsAside ? new BadRecordLog(run, arguments, files) : null;
        Closeable line =
            host instanceof TerminalHost terminal && !arguments.has(Option.NO_PROGRESS)
                ? terminal.showProgress(run, new InputProgress(arguments, files))
                : null) {
      return run.execute();
    } catch (Failure failure) {
      if (!(failure.getCause() instanceof OutOfMemoryError)) {
        throw failure;
      }
      return fail(failure.getMessage() + "\n" + PlanReport.jobByKey(run.script, arguments), FATAL);
    } finally {
      if (profiles != null) {
        profiles.accept(run.profile());
      }
    }
  }

  private int print(String text) {
    try {
      host.output.write(text.getBytes(UTF_8));
      return 0;
    } catch (IOException e) {
      return fail("mrawk: error: cannot write to standard output\n", MISTAKE);
    }
  }

  private int fail(String message, int status) {
    hasFailed = true;
    new PrintStream(host.errors).writeBytes(message.getBytes(UTF_8));
    return status;
  }
}
