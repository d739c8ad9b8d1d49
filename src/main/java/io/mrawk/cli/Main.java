package io.mrawk.cli;

import io.mrawk.host.Host;
import io.mrawk.jvm.Processes;
import io.mrawk.run.Preloader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;

/** The standalone awk's process. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Preloader.start();
    Processes.startWithoutHelper();
    Host host = isTerminal("mrawk.error.terminal", "/dev/stderr") ? new TerminalHost() : new Host();
    host.useProcessStreams();
    host.lineBuffered = isTerminal("mrawk.terminal", "/dev/stdout");
    System.exit(new Standalone(host, Path.of(""), null).run(ProcessArguments.bytes(args)));
  }

  /** The launcher says so in a property. Without it, Linux can tell. */
  private static boolean isTerminal(String property, String stream) {
    String told = System.getProperty(property);
    try {
      return told == null
          ? new File(stream).getCanonicalPath().startsWith("/dev/pts/")
          : Boolean.parseBoolean(told);
    } catch (IOException e) {
      return false;
    }
  }
}
