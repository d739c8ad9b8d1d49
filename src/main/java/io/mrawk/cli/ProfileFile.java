package io.mrawk.cli;

import io.mrawk.host.Locator;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Run;
import io.mrawk.runtime.Option;
import java.io.IOException;

/** Writes a run's profile when the run ends, or when Ctrl-C ends its process. */
final class ProfileFile extends ReportFile {
  private boolean isWritten;

  ProfileFile(Run run, CommandLine arguments, Locator files) throws IOException {
    super(run, Option.PROFILE, "the profile", arguments, files);
    if (run.host.ownsProcess) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::closeAtExit));
    }
  }

  private void closeAtExit() {
    try {
      close();
    } catch (IOException e) {
      System.err.println("mrawk: error: " + e.getMessage());
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (!isWritten) {
      isWritten = true;
      write(run.profile().report());
      super.close();
    }
  }
}
