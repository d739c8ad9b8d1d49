package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.host.Host;
import io.mrawk.host.Locator;
import io.mrawk.jvm.Processes;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Failure;
import io.mrawk.run.Preloader;
import io.mrawk.run.ProcessEnvironment;
import io.mrawk.run.Run;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.stream.FileAccess;
import io.mrawk.runtime.stream.IsDirectoryException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The standalone awk. */
public final class Main {
  private static final int MISTAKE = 1;
  private static final int FATAL = 2;

  /** What a shell reports for a process that SIGPIPE ended, as it would end awk. */
  private static final int OUTPUT_CLOSED = 141;

  private Main() {}

  public static void main(String[] args) {
    Preloader.start();
    Processes.startWithoutHelper();
    System.exit(run(args));
  }

  private static int run(String[] args) {
    try {
      return run(CommandLine.parseBytes(ProcessArguments.bytes(args)));
    } catch (Failure failure) {
      if (failure.isOutputClosed()) {
        return OUTPUT_CLOSED;
      }
      System.err.writeBytes((failure.getMessage() + "\n").getBytes(UTF_8));
      return isFatal(failure) ? FATAL : MISTAKE;
    }
  }

  /** To gawk, a script that is a directory is a mistake, and one that is missing is fatal. */
  private static boolean isFatal(Failure failure) {
    return failure.stage == Failure.Stage.RUN
        ? !failure.isAtLastFlush()
        : failure.getCause() != null && !(failure.getCause() instanceof IsDirectoryException);
  }

  private static int run(CommandLine arguments) {
    if (arguments.has(Option.HELP)) {
      return print(Help.text());
    }
    if (arguments.has(Option.VERSION)) {
      return print("mrawk " + Main.class.getPackage().getImplementationVersion() + "\n");
    }
    Path here = Path.of("");
    Locator files = FileAccess.within(here);
    Map<String, String> environment = ProcessEnvironment.read();
    CompiledScript program = arguments.compile(files, environment);
    if (arguments.has(Option.DUMP_SYNTAX)) {
      return print(program.syntaxTree());
    }
    if (arguments.has(Option.PLAN)) {
      PlanReport report = new PlanReport(program, arguments);
      return Math.max(print(report.text()), report.splits() ? 0 : MISTAKE);
    }
    Host host = new Host();
    host.useProcessStreams();
    host.lineBuffered = printsToTerminal();
    Run run = arguments.newRun(program, host, files, here);
    run.useEnvironment(environment);
    if (!arguments.has(Option.THREADS)) {
      run.options.set(Option.THREADS, Integer.toString(Runtime.getRuntime().availableProcessors()));
    }
    return !arguments.has(Option.MAX_BAD_RECORDS) && !arguments.has(Option.BAD_RECORDS)
        ? execute(run, arguments)
        : runPastBadRecords(run, arguments, files);
  }

  private static int execute(Run run, CommandLine arguments) {
    try {
      return run.execute();
    } catch (Failure failure) {
      if (!(failure.getCause() instanceof OutOfMemoryError)) {
        throw failure;
      }
      System.err.writeBytes((failure.getMessage() + "\n").getBytes(UTF_8));
      System.err.writeBytes(PlanReport.jobByKey(run.script, arguments).getBytes(UTF_8));
      return FATAL;
    }
  }

  private static int runPastBadRecords(Run run, CommandLine arguments, Locator files) {
    try (BadRecordLog log = new BadRecordLog(arguments, files)) {
      run.allowBadRecords(arguments.options.number(Option.MAX_BAD_RECORDS), log);
      return run.execute();
    } catch (IOException e) {
      System.err.println("mrawk: error: " + e.getMessage());
      return FATAL;
    }
  }

  /** The launcher says so. Without it, Linux can tell. */
  private static boolean printsToTerminal() {
    String told = System.getProperty("mrawk.terminal");
    try {
      return told == null
          ? new File("/proc/self/fd/1").getCanonicalPath().startsWith("/dev/pts/")
          : Boolean.parseBoolean(told);
    } catch (IOException e) {
      return false;
    }
  }

  private static int print(String text) {
    System.out.writeBytes(text.getBytes(UTF_8));
    if (System.out.checkError()) {
      System.err.println("mrawk: error: cannot write to standard output");
      return MISTAKE;
    }
    return 0;
  }
}
