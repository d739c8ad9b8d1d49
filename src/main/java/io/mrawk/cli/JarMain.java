package io.mrawk.cli;

import io.mrawk.hadoop.StreamMain;
import java.util.Arrays;

/**
 * The jar's main class. Under {@code hadoop jar} it is the driver for streaming jobs, and under
 * {@code java -jar} it is awk.
 */
public final class JarMain {
  private JarMain() {}

  public static void main(String[] args) throws Exception {
    if (isCalledByHadoop()) {
      StreamMain.main(args);
      return;
    }
    switch (args.length == 0 ? "" : args[0]) {
      case "check" -> CheckCommand.main(Arrays.copyOfRange(args, 1, args.length));
      case "stream", "test", "lsp" -> {
        System.err.println(
            "mrawk: error: '"
                + args[0]
                + "' needs libraries that the jar lacks: use bin/mrawk, or 'hadoop jar' for a job");
        System.exit(1);
      }
      default -> Main.main(args);
    }
  }

  private static boolean isCalledByHadoop() {
    for (StackTraceElement frame : Thread.currentThread().getStackTrace()) {
      if (frame.getClassName().startsWith("org.apache.hadoop.")) {
        return true;
      }
    }
    return false;
  }
}
