package io.mrawk.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.mrawk.check.CheckOptions;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The server's life cycle and what it offers. */
final class AwkLanguageServer implements LanguageServer, WorkspaceService {
  private final OpenDocuments documents = new OpenDocuments();
  private final IntConsumer onExit;
  private volatile boolean shutDown;

  AwkLanguageServer(IntConsumer onExit) {
    this.onExit = onExit;
  }

  void connect(LanguageClient client) {
    documents.publishTo(client::publishDiagnostics);
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    if (params.getInitializationOptions() instanceof JsonObject options) {
      boolean posix = new JsonPrimitive(true).equals(options.get("posix"));
      documents.configure(new CheckOptions(posix, null, Map.of(), Set.of()));
    }
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Full);
    sync.setSave(true);
    ServerCapabilities offers = new ServerCapabilities();
    offers.setTextDocumentSync(sync);
    offers.setCodeActionProvider(true);
    offers.setHoverProvider(true);
    offers.setCompletionProvider(new CompletionOptions());
    offers.setDefinitionProvider(true);
    offers.setReferencesProvider(true);
    offers.setRenameProvider(true);
    offers.setDocumentSymbolProvider(true);
    return completedFuture(new InitializeResult(offers, new ServerInfo("mrawk")));
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    shutDown = true;
    return completedFuture(null);
  }

  @Override
  public void exit() {
    onExit.accept(shutDown ? 0 : 1);
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return this;
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    documents.recheck();
  }
}
