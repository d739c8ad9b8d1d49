package io.mrawk.lsp;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.SymbolKindCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.jspecify.annotations.Nullable;

/** The optional parts of the protocol that the server uses, and whether the editor has each. */
record ClientFeatures(
    boolean markdownHover,
    boolean markdownCompletion,
    boolean hierarchicalSymbols,
    boolean eventSymbols,
    boolean codeActionLiterals,
    boolean preferredActions,
    boolean appliesEdits) {

  /** Whatever an editor does not mention, it lacks. */
  static ClientFeatures of(@Nullable ClientCapabilities capabilities) {
    Optional<ClientCapabilities> all = Optional.ofNullable(capabilities);
    Optional<TextDocumentClientCapabilities> text = all.map(ClientCapabilities::getTextDocument);
    Optional<DocumentSymbolCapabilities> symbols =
        text.map(TextDocumentClientCapabilities::getDocumentSymbol);
    Optional<CodeActionCapabilities> actions =
        text.map(TextDocumentClientCapabilities::getCodeAction);
    return new ClientFeatures(
        prefersMarkdown(
            text.map(TextDocumentClientCapabilities::getHover)
                .map(HoverCapabilities::getContentFormat)),
        prefersMarkdown(
            text.map(TextDocumentClientCapabilities::getCompletion)
                .map(CompletionCapabilities::getCompletionItem)
                .map(CompletionItemCapabilities::getDocumentationFormat)),
        symbols.map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport).orElse(false),
        symbols
            .map(DocumentSymbolCapabilities::getSymbolKind)
            .map(SymbolKindCapabilities::getValueSet)
            .orElse(List.of())
            .contains(SymbolKind.Event),
        actions.map(CodeActionCapabilities::getCodeActionLiteralSupport).isPresent(),
        actions.map(CodeActionCapabilities::getIsPreferredSupport).orElse(false),
        all.map(ClientCapabilities::getWorkspace)
            .map(WorkspaceClientCapabilities::getApplyEdit)
            .orElse(false));
  }

  /** Formats come in the order of the editor's preference. */
  private static boolean prefersMarkdown(Optional<List<String>> formats) {
    return formats.orElse(List.of()).stream()
        .filter(each -> MarkupKind.MARKDOWN.equals(each) || MarkupKind.PLAINTEXT.equals(each))
        .findFirst()
        .equals(Optional.of(MarkupKind.MARKDOWN));
  }

  /** An editor that takes no edit in a code action can run a command that sends it one. */
  boolean fixesByCommand() {
    return !codeActionLiterals && appliesEdits;
  }
}
