package io.mrawk.hadoop.client;

import java.util.List;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.spi.ThrowableRendererSupport;

/** What the person who started the job sees, all of it on standard error as with Hadoop. */
public final class Terminal {
  /**
   * These say why a client is waiting for its cluster, and give the ID that workflow tools need.
   */
  private static final List<String> CONNECTION_LOGS =
      List.of(
          "org.apache.hadoop.ipc.Client",
          "org.apache.hadoop.io.retry.RetryInvocationHandler",
          "org.apache.hadoop.yarn.client.api.impl.YarnClientImpl");

  /** These log at length and then throw, and the exception is reported in a line. */
  private static final List<String> STACK_TRACE_LOGS =
      List.of(
          "org.apache.hadoop.streaming.PipeMapRed",
          "org.apache.hadoop.conf.Configuration",
          "org.apache.hadoop.fs.LocalDirAllocator$AllocatorPerContext");

  private Terminal() {}

  public static void say(String line) {
    System.err.println(line);
  }

  public static void error(String message) {
    say("mrawk stream: error: " + message.stripTrailing());
  }

  public static void showHadoopLog(boolean verbose) {
    Logger root = Logger.getRootLogger();
    if (!root.getAllAppenders().hasMoreElements()) {
      ConsoleAppender console = new ConsoleAppender();
      console.setLayout(new PatternLayout("%p %c{1}: %m%n"));
      console.setTarget(ConsoleAppender.SYSTEM_ERR);
      console.setFollow(true);
      console.activateOptions();
      root.addAppender(console);
      root.setLevel(Level.INFO);
    }
    if (!verbose) {
      root.setLevel(Level.ERROR);
      STACK_TRACE_LOGS.forEach(name -> Logger.getLogger(name).setLevel(Level.OFF));
      CONNECTION_LOGS.forEach(name -> Logger.getLogger(name).setLevel(Level.INFO));
      // Hadoop logs a refused connection, as for want of a Kerberos ticket, with its stack trace.
      if (root.getLoggerRepository() instanceof ThrowableRendererSupport logs) {
        logs.setThrowableRenderer(failure -> new String[] {failure.toString()});
      }
    }
  }
}
