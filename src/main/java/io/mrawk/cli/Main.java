package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.Awk;
import io.mrawk.AwkArguments;
import io.mrawk.AwkException;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.CompileException;
import io.mrawk.FileLocator;
import io.mrawk.RunException;
import io.mrawk.UsageException;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.jvm.Processes;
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
    Awk.preload();
    Processes.startWithoutHelper();
    System.exit(run(args));
  }

  private static int run(String[] args) {
    try {
      return run(AwkArguments.parseBytes(ProcessArguments.bytes(args)));
    } catch (UsageException e) {
      return report(e, MISTAKE);
    } catch (CompileException e) {
      // To gawk, a script that is a directory is a mistake, and one that is missing is fatal.
      return report(
          e,
          e.getCause() == null || e.getCause() instanceof IsDirectoryException ? MISTAKE : FATAL);
    } catch (RunException e) {
      return e.isOutputClosed() ? OUTPUT_CLOSED : report(e, e.isAtLastFlush() ? MISTAKE : FATAL);
    }
  }

  private static int run(AwkArguments arguments) {
    if (arguments.asksForHelp()) {
      return print(Help.TEXT);
    }
    if (arguments.asksForVersion()) {
      return print("mrawk " + Main.class.getPackage().getImplementationVersion() + "\n");
    }
    Path here = Path.of("");
    FileLocator files = FileLocator.in(here);
    Map<String, String> environment = Awk.processEnvironment();
    AwkProgram program = arguments.compile(files, environment);
    if (arguments.asksForSyntaxTree()) {
      return print(program.syntaxTree());
    }
    if (arguments.asksForPlan()) {
      SplitPlan plan = program.plan();
      return Math.max(
          print(PlanReport.of(plan, program.facts(), arguments)),
          plan.obstacle() == null ? 0 : MISTAKE);
    }
    AwkRun run =
        arguments
            .newRun(program, files, here)
            .environment(environment)
            .processStreams()
            .maxMemory(Long.MAX_VALUE);
    if (arguments.threads() == 0) {
      run.threads(Runtime.getRuntime().availableProcessors());
    }
    if (printsToTerminal()) {
      run.lineBuffered();
    }
    return arguments.maxBadRecords() == 0 && arguments.badRecordsFile() == null
        ? run.execute().exitStatus()
        : runPastBadRecords(run, arguments, files);
  }

  private static int runPastBadRecords(AwkRun run, AwkArguments arguments, FileLocator files) {
    try (BadRecordLog log = new BadRecordLog(arguments, files)) {
      return run.allowBadRecords(arguments.maxBadRecords(), log).execute().exitStatus();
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

  private static int report(AwkException failure, int status) {
    System.err.writeBytes((failure.getMessage() + "\n").getBytes(UTF_8));
    return status;
  }
}
