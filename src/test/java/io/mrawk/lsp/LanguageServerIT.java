package io.mrawk.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.Project;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.function.Builtin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Talks to {@code bin/mrawk lsp} over its standard input and output, as an editor does. */
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LanguageServerIT {
  private static final String SCRIPT =
      """
      function twice(n) { return 2 * n }
      { total += twice($1); n = 1 }
      END { print "😀é", totl, substr(total, n) }
      """;

  private final BlockingQueue<PublishDiagnosticsParams> published = new LinkedBlockingQueue<>();
  private Process process;
  private LanguageServer server;
  private TextDocumentService service;
  private Path directory;
  private TextDocumentIdentifier document;

  private final class Editor implements LanguageClient {
    @Override
    public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
      published.add(diagnostics);
    }

    @Override
    public void telemetryEvent(Object event) {}

    @Override
    public void showMessage(MessageParams message) {}

    @Override
    public void logMessage(MessageParams message) {}

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(
        ShowMessageRequestParams request) {
      return completedFuture(null);
    }
  }

  @BeforeAll
  void start() throws Exception {
    process =
        new ProcessBuilder("bin/mrawk", "lsp")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    Launcher<LanguageServer> launcher =
        LSPLauncher.createClientLauncher(
            new Editor(), process.getInputStream(), process.getOutputStream());
    launcher.startListening();
    server = launcher.getRemoteProxy();
    service = server.getTextDocumentService();
    InitializeParams hello = new InitializeParams();
    String capabilities =
        """
        {textDocument: {documentSymbol: {hierarchicalDocumentSymbolSupport: true},
                        codeAction: {codeActionLiteralSupport: {}}}}""";
    hello.setCapabilities(new Gson().fromJson(capabilities, ClientCapabilities.class));
    assertThat(server.initialize(hello).get().getCapabilities().getRenameProvider().getLeft())
        .isTrue();
  }

  @AfterAll
  void stop() throws Exception {
    try {
      server.shutdown().get();
      server.exit();
      assertThat(process.waitFor()).isZero();
    } finally {
      process.destroy();
    }
  }

  @BeforeEach
  void nameTheDocument(@TempDir Path temporary) {
    directory = temporary;
    document = new TextDocumentIdentifier(directory.resolve("my sum.awk").toUri().toString());
  }

  private List<Diagnostic> open(String text) throws InterruptedException {
    service.didOpen(
        new DidOpenTextDocumentParams(new TextDocumentItem(document.getUri(), "awk", 1, text)));
    return published.take().getDiagnostics();
  }

  private static String place(Range range) {
    return range.getStart().getLine()
        + ":"
        + range.getStart().getCharacter()
        + "-"
        + range.getEnd().getCharacter();
  }

  private List<? extends Location> definition(int line, int column) throws Exception {
    return service
        .definition(new DefinitionParams(document, new Position(line, column)))
        .get()
        .getLeft();
  }

  private Hover hover(int line, int column) throws Exception {
    return service.hover(new HoverParams(document, new Position(line, column))).get();
  }

  private WorkspaceEdit rename(int line, int column, String name) throws Exception {
    return service.rename(new RenameParams(document, new Position(line, column), name)).get();
  }

  @Test
  void diagnosticsFollowTheTypingAndCountUtf16() throws Exception {
    assertThat(open(SCRIPT))
        .map(each -> each.getCode().getLeft() + " " + place(each.getRange()))
        .containsExactly("AWK2001 2:19-23");
    service.didChange(
        new DidChangeTextDocumentParams(
            new VersionedTextDocumentIdentifier(document.getUri(), 2),
            List.of(new TextDocumentContentChangeEvent(SCRIPT.replace("totl", "total")))));
    assertThat(published.take().getDiagnostics()).isEmpty();
  }

  @Test
  void findsWhatTheCommandLineFinds() throws Exception {
    Path file = Path.of("src/it/failing-check/src/main/awk/faulty.awk");
    assertThat(open(Files.readString(file)))
        .map(
            each ->
                "%d:%d [%s]"
                    .formatted(
                        each.getRange().getStart().getLine() + 1,
                        each.getRange().getStart().getCharacter() + 1,
                        each.getCode().getLeft()))
        .hasSize(3)
        .isEqualTo(
            new Project(List.of(file))
                .check(file, CheckOptions.DEFAULT).stream()
                    .map(
                        each ->
                            "%d:%d [%s]"
                                .formatted(each.span().line(), each.span().column(), each.code()))
                    .toList());
  }

  @Test
  void offersTheRepairAndASilencingComment() throws Exception {
    List<Diagnostic> found = open(SCRIPT);
    assertThat(
            service
                .codeAction(
                    new CodeActionParams(
                        document, found.get(0).getRange(), new CodeActionContext(found)))
                .get())
        .map(action -> action.getRight().getEdit().getChanges().get(document.getUri()).get(0))
        .map(edit -> place(edit.getRange()) + " " + edit.getNewText())
        .containsExactly("2:19-23 total", "2:0-0 # mrawk: ignore AWK2001\n");
  }

  @Test
  void hoverExplainsBuiltinsAndFunctionsButNotProse() throws Exception {
    open(SCRIPT + "# substr\n");
    assertThat(hover(2, 27).getContents().getRight().getValue())
        .contains("substr(text, start [, length])");
    assertThat(hover(1, 12).getContents().getRight().getValue()).contains("function twice(n)");
    assertThat(hover(3, 4)).isNull();
  }

  @Test
  void hoverExplainsAFunctionWhoseNameIsNotReserved() throws Exception {
    open("{ print to_json($1) }\n");
    assertThat(hover(0, 9).getContents().getRight().getValue())
        .contains("to_json(value)", "(mrawk)");
  }

  @Test
  void onlyLoadedExtensionsAreExplainedAndCompleted() throws Exception {
    assertThat(open("@load \"ordchr\"\n{ print ord($1) }\n")).isEmpty();
    assertThat(hover(1, 9).getContents().getRight().getValue()).contains("ord(text)");
    assertThat(
            service.completion(new CompletionParams(document, new Position(1, 2))).get().getLeft())
        .map(CompletionItem::getLabel)
        .contains("chr")
        .doesNotContain("sleep", "FNM");
  }

  @Test
  void aHalfTypedScriptStillCompletesAndNavigates() throws Exception {
    assertThat(open(SCRIPT + "function show(width) {\n  print twice(wi")).hasSize(1);
    assertThat(
            service.completion(new CompletionParams(document, new Position(4, 16))).get().getLeft())
        .map(CompletionItem::getLabel)
        .contains("width", "total", "twice", "printf")
        .containsAll(
            Stream.of(Builtin.values())
                .filter(each -> !each.origin.isExtension())
                .map(Builtin::word)
                .toList())
        .containsAll(Stream.of(SpecialVariable.values()).map(SpecialVariable::name).toList());
    assertThat(definition(4, 10)).map(each -> place(each.getRange())).containsExactly("0:9-14");
    assertThat(service.documentSymbol(new DocumentSymbolParams(document)).get())
        .map(symbol -> symbol.getRight().getName())
        .containsExactly("twice", "(every record)", "END", "show");
    assertThatThrownBy(() -> rename(0, 10, "double"))
        .hasMessageContaining("Repair the script's errors");
  }

  @Test
  void referencesAndRenameKeepAParameterApartFromAGlobal() throws Exception {
    open(SCRIPT);
    assertThat(
            service
                .references(
                    new ReferenceParams(document, new Position(1, 22), new ReferenceContext(true)))
                .get())
        .map(each -> place(each.getRange()))
        .containsExactly("1:22-23", "2:39-40");
    assertThat(rename(0, 15, "total").getChanges().get(document.getUri()))
        .map(edit -> place(edit.getRange()))
        .containsExactly("0:15-16", "0:31-32");
    assertThatThrownBy(() -> rename(1, 22, "total")).hasMessageContaining("already in use");
    assertThatThrownBy(() -> rename(1, 22, "length")).hasMessageContaining("reserved");
  }

  @Test
  void doesNotRenameAFunctionThatAStringNames() throws Exception {
    open("function order() {} BEGIN { f = \"order\"; @f() }");
    assertThatThrownBy(() -> rename(0, 10, "rank")).hasMessageContaining("through the string");
  }

  @Test
  void goesToADefinitionInAnIncludedFile() throws Exception {
    Path library =
        Files.writeString(directory.resolve("lib.awk"), "\nfunction half(n) { return n / 2 }\n");
    assertThat(open("@include \"lib\"\n{ print half($1) }\n")).isEmpty();
    assertThat(definition(1, 9))
        .map(each -> each.getUri() + " " + place(each.getRange()))
        .containsExactly(library.toUri() + " 1:9-13");
  }
}
