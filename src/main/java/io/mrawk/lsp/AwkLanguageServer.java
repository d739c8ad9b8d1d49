package io.mrawk.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.mrawk.check.input.CheckOptions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** What the server offers. {@link LifeCycle} decides which messages reach it. */
final class AwkLanguageServer implements LanguageServer, WorkspaceService {
  private final OpenDocuments documents = new OpenDocuments();
  private @Nullable LanguageClient client;
  private Runnable onExit = () -> {};

  void connect(LanguageClient editor, Runnable exit) {
    client = editor;
    onExit = exit;
    documents.publishTo(editor::publishDiagnostics);
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    boolean posix =
        params.getInitializationOptions() instanceof JsonObject options
            && new JsonPrimitive(true).equals(options.get("posix"));
    ClientFeatures features = ClientFeatures.of(params.getCapabilities());
    documents.configure(new CheckOptions(posix, false, null, Set.of()), features, folders(params));
    // An editor that cannot be seen from here may be outside the server's container.
    Optional.ofNullable(params.getProcessId())
        .flatMap(id -> ProcessHandle.of(id))
        .ifPresent(this::exitAfter);
    return completedFuture(new InitializeResult(offers(features), new ServerInfo("mrawk")));
  }

  @SuppressWarnings("deprecation") // Editors that know nothing of folders send only the root.
  private static List<String> folders(InitializeParams params) {
    return params.getWorkspaceFolders() == null
        ? Stream.ofNullable(params.getRootUri()).toList()
        : params.getWorkspaceFolders().stream().map(WorkspaceFolder::getUri).toList();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to wait for it.
  private void exitAfter(ProcessHandle editor) {
    editor.onExit().thenRun(onExit);
  }

  private static ServerCapabilities offers(ClientFeatures features) {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Full);
    sync.setSave(true);
    ServerCapabilities offers = new ServerCapabilities();
    offers.setTextDocumentSync(sync);
    offers.setCodeActionProvider(features.codeActionLiterals() || features.fixesByCommand());
    if (features.fixesByCommand()) {
      offers.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(Findings.APPLY_FIX)));
    }
    offers.setHoverProvider(true);
    offers.setCompletionProvider(new CompletionOptions());
    offers.setDefinitionProvider(true);
    offers.setReferencesProvider(true);
    offers.setRenameProvider(true);
    offers.setDocumentSymbolProvider(true);
    return offers;
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    return completedFuture(null);
  }

  @Override
  public void exit() {
    onExit.run();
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
  public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
    List<Object> arguments = Objects.requireNonNullElse(params.getArguments(), List.of());
    if (!Findings.APPLY_FIX.equals(params.getCommand())
        || arguments.size() != 1
        || !(arguments.get(0) instanceof JsonObject edit)) {
      String reason = "the only command is " + Findings.APPLY_FIX + ", which takes one edit";
      throw new Refusal(ResponseErrorCode.InvalidParams, reason);
    }
    return Objects.requireNonNull(client)
        .applyEdit(new ApplyWorkspaceEditParams(new Gson().fromJson(edit, WorkspaceEdit.class)))
        .thenApply(outcome -> null);
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    documents.recheck();
  }
}
