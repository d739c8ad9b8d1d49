package io.mrawk.lsp;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.services.LanguageClient;

/** {@code mrawk lsp}: the language server on standard input and output. */
public final class LspMain {
  private LspMain() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    // Many clients add these of their own accord. The process's id comes with initialize too.
    if (!String.join(" ", args).matches("( ?(--stdio|--clientProcessId[= ]\\d+))*")) {
      System.err.println("Usage: mrawk lsp\nAn editor starts this; see docs/editors.md.");
      System.exit(List.of(args).contains("--help") ? 0 : 2);
    }
    // LSP4J would log a stack trace for a broken message, and a warning for every late
    // cancellation.
    System.setProperty("java.util.logging.SimpleFormatter.format", "mrawk: error: %5$s%n");
    Logger.getLogger("").setLevel(Level.SEVERE);
    AwkLanguageServer server = new AwkLanguageServer();
    LifeCycle lifeCycle = new LifeCycle(server, System::exit);
    Launcher<LanguageClient> launcher =
        Launcher.createLauncher(lifeCycle, LanguageClient.class, System.in, System.out);
    server.connect(launcher.getRemoteProxy(), lifeCycle::end);
    launcher.startListening().get();
    lifeCycle.end();
  }
}
