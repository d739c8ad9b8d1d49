package io.mrawk.lsp;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;

/** {@code mrawk lsp}: the language server on standard input and output. */
public final class LspMain {
  private LspMain() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    // Many clients add --stdio of their own accord.
    if (!Stream.of(args).allMatch("--stdio"::equals)) {
      System.err.println("Usage: mrawk lsp\nAn editor starts this; see docs/editors.md.");
      System.exit(List.of(args).contains("--help") ? 0 : 2);
    }
    AwkLanguageServer server = new AwkLanguageServer(System::exit);
    Launcher<LanguageClient> launcher =
        LSPLauncher.createServerLauncher(server, System.in, System.out);
    server.connect(launcher.getRemoteProxy());
    launcher.startListening().get();
    server.exit();
  }
}
