package io.mrawk.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.mrawk.check.Project;
import io.mrawk.check.input.CheckOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Keeps the editor's documents checked, and hands each request to its handler, one at a time. */
final class OpenDocuments implements TextDocumentService {
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, Document> documents = new HashMap<>();
  private List<Path> folders = List.of();

  /**
   * What is on disk, by root. It is read again when a file is opened, saved or reported changed.
   */
  private final Map<Path, Project> projects = new HashMap<>();

  private Consumer<PublishDiagnosticsParams> publisher = unheard -> {};
  private CheckOptions options = CheckOptions.DEFAULT;
  private ClientFeatures features = ClientFeatures.of(null);

  void publishTo(Consumer<PublishDiagnosticsParams> client) {
    publisher = client;
  }

  void configure(CheckOptions newOptions, ClientFeatures newFeatures, List<String> folderUris) {
    folders = folderUris.stream().map(uri -> Path.of(Document.nameOf(uri))).toList();
    options = newOptions;
    features = newFeatures;
  }

  /** A change to one file can mend or break the others. */
  void recheck() {
    projects.clear();
    texts.keySet().forEach(this::check);
  }

  private void update(String uri, String text) {
    texts.put(uri, text);
    check(uri);
    String name = Document.nameOf(uri);
    documents.keySet().stream()
        .filter(other -> !other.equals(uri) && document(other).includes(name))
        .toList()
        .forEach(this::check);
  }

  private void check(String uri) {
    Document document = new Document(uri, texts, projectOf(uri), options);
    documents.put(uri, document);
    publisher.accept(new PublishDiagnosticsParams(uri, Findings.diagnostics(document)));
  }

  /** A file outside the workspace's folders is checked as it is when named on a command line. */
  private Project projectOf(String uri) {
    if (!uri.startsWith("file:")) {
      return new Project(List.of());
    }
    Path file = Path.of(Document.nameOf(uri));
    Path root = folders.stream().filter(file::startsWith).findFirst().orElse(file);
    return projects.computeIfAbsent(root, unused -> new Project(List.of(root)));
  }

  private Document document(String uri) {
    Document document = documents.get(uri);
    if (document == null) {
      throw new Refusal(ResponseErrorCode.InvalidParams, uri + " is not open");
    }
    return document;
  }

  private Document document(TextDocumentPositionParams params) {
    return document(params.getTextDocument().getUri());
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    projects.clear();
    update(params.getTextDocument().getUri(), params.getTextDocument().getText());
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    params
        .getContentChanges()
        .forEach(whole -> update(params.getTextDocument().getUri(), whole.getText()));
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    recheck();
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    String uri = params.getTextDocument().getUri();
    texts.remove(uri);
    documents.remove(uri);
    publisher.accept(new PublishDiagnosticsParams(uri, List.of()));
    recheck();
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    List<String> kinds = params.getContext() == null ? null : params.getContext().getOnly();
    if (kinds != null
        && !kinds.contains(CodeActionKind.QuickFix)
        && !kinds.contains(CodeActionKind.Empty)) {
      return completedFuture(List.of());
    }
    Document document = document(params.getTextDocument().getUri());
    return completedFuture(Findings.quickFixes(document, params.getRange(), features));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return completedFuture(
        Assistance.hover(document(params), params.getPosition(), features.markdownHover())
            .orElse(null));
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return completedFuture(
        Either.forLeft(
            Assistance.completions(
                document(params), params.getPosition(), features.markdownCompletion())));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return completedFuture(
        Either.forLeft(Navigation.definition(document(params), params.getPosition())));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    boolean withDeclaration = params.getContext().isIncludeDeclaration();
    return completedFuture(
        Navigation.references(document(params), params.getPosition(), withDeclaration));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return completedFuture(Rename.of(document(params), params.getPosition(), params.getNewName()));
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return completedFuture(
        Navigation.outline(document(params.getTextDocument().getUri()), features));
  }
}
