package io.mrawk.lsp;

import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Go to definition, references and the outline. */
final class Navigation {
  private Navigation() {}

  /** A variable that is only ever filled by split or getline is defined by its first mention. */
  static List<Location> definition(Document document, Position position) {
    Mentions mentions = document.mentions;
    return document.symbolAt(position).stream()
        .flatMap(
            symbol ->
                mentions
                    .definition(symbol)
                    .map(Stream::of)
                    .orElse(
                        mentions.of(symbol).stream()
                            .limit(symbol.kind() == Mentions.Kind.GLOBAL ? 1 : 0)))
        .map(document::locate)
        .toList();
  }

  static List<Location> references(Document document, Position position, boolean withDeclaration) {
    Mentions mentions = document.mentions;
    return document.symbolAt(position).stream()
        .flatMap(
            symbol ->
                mentions.of(symbol).stream()
                    .filter(
                        span ->
                            withDeclaration
                                || !mentions.definition(symbol).equals(Optional.of(span))))
        .sorted(
            Comparator.comparing((Span span) -> span.source().name()).thenComparingInt(Span::start))
        .map(document::locate)
        .toList();
  }

  static List<Either<SymbolInformation, DocumentSymbol>> outline(
      Document document, ClientFeatures features) {
    SymbolKind ruleKind = features.eventSymbols() ? SymbolKind.Event : SymbolKind.Method;
    List<Either<SymbolInformation, DocumentSymbol>> outline = new ArrayList<>();
    for (DocumentSymbol entry : entries(document, ruleKind)) {
      outline.add(
          features.hierarchicalSymbols()
              ? Either.forRight(entry)
              : Either.forLeft(flat(entry, document.uri)));
    }
    return outline;
  }

  @SuppressWarnings("deprecation") // It is the only form that such an editor reads.
  private static SymbolInformation flat(DocumentSymbol entry, String uri) {
    return new SymbolInformation(
        entry.getName(), entry.getKind(), new Location(uri, entry.getRange()));
  }

  private static List<DocumentSymbol> entries(Document document, SymbolKind ruleKind) {
    Script script = document.parsed.script();
    return Stream.concat(
            script.functions().stream()
                .filter(each -> document.holds(each.span()))
                .map(Navigation::entry),
            script.rules().stream()
                .filter(each -> document.holds(each.span()))
                .map(rule -> entry(rule, ruleKind)))
        .sorted(
            Comparator.comparingInt((DocumentSymbol each) -> each.getRange().getStart().getLine())
                .thenComparingInt(each -> each.getRange().getStart().getCharacter()))
        .toList();
  }

  private static DocumentSymbol entry(FunctionDefinition function) {
    return new DocumentSymbol(
        function.name().text(),
        SymbolKind.Function,
        Positions.range(function.span()),
        Positions.range(function.name().span()),
        Assistance.signature(function));
  }

  private static DocumentSymbol entry(Rule rule, SymbolKind kind) {
    Span span = rule.span();
    Span head =
        rule.action() == null
            ? span
            : new Span(span.source(), span.start(), rule.action().span().start());
    String name = head.text().strip().replaceAll("\\s+", " ");
    return new DocumentSymbol(
        name.isEmpty() ? "(every record)" : name,
        kind,
        Positions.range(span),
        Positions.range(head));
  }
}
