package io.mrawk.run;

import io.mrawk.eval.hot.Specializer;
import io.mrawk.runtime.process.Descriptors;
import io.mrawk.syntax.parser.ScriptParser;

/** Does the slowest steps of a JVM's first run ahead of it, on a core that would be idle. */
public final class Preloader implements Runnable {
  private Preloader() {}

  /** Returns at once. Nothing waits for the work: a run that gets there first does it itself. */
  public static void start() {
    if (Runtime.getRuntime().availableProcessors() > 1) {
      Thread thread = new Thread(new Preloader(), "mrawk-preload");
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public void run() {
    ScriptParser.preload();
    // The next step opens the jar, which must not pass for a file that the caller handed over.
    Descriptors.recordInherited();
    Specializer.preload();
  }
}
