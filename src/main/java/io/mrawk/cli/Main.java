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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The standalone awk. */
public final class Main {
  private static final int MISTAKE = 1;
  private static final int FATAL = 2;

  /** What a shell reports for a process that SIGPIPE ended, as it would end awk. */
  private static final int OUTPUT_CLOSED = 141;

  /** To gawk, a script that is a directory is a mistake, and one that is missing is fatal. */
  private static final String DIRECTORY = "Is a directory";

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args));
  }

  private static int run(String[] args) {
    try {
      return run(AwkArguments.parseBytes(words(args)));
    } catch (UsageException e) {
      return report(e, MISTAKE);
    } catch (CompileException e) {
      return report(
          e, e.getCause() == null || e.getMessage().endsWith(DIRECTORY) ? MISTAKE : FATAL);
    } catch (RunException e) {
      return e.isOutputClosed() ? OUTPUT_CLOSED : report(e, e.isAtLastFlush() ? MISTAKE : FATAL);
    }
  }

  /**
   * The JVM decodes arguments, so if any is not ASCII the launcher marks each: x for hexadecimal, t
   * for text.
   */
  private static List<byte[]> words(String[] args) {
    boolean hexadecimal = Boolean.getBoolean("mrawk.hex.arguments");
    List<byte[]> words = new ArrayList<>();
    for (String word : args) {
      words.add(
          hexadecimal && word.startsWith("x")
              ? HexFormat.of().parseHex(word, 1, word.length())
              : word.substring(hexadecimal ? 1 : 0).getBytes(UTF_8));
    }
    return words;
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
    AwkRun run = arguments.newRun(program, files, here).environment(environment).processStreams();
    if (Boolean.getBoolean("mrawk.terminal")) {
      run.lineBuffered();
    }
    return run.execute().exitStatus();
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
