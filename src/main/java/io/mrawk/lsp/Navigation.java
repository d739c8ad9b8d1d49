package io.mrawk.lsp;

import io.mrawk.lsp.Mentions.Kind;
import io.mrawk.lsp.Mentions.Symbol;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Go to definition, references and the outline. */
final class Navigation {
  private static final Comparator<Span> IN_ORDER =
      Comparator.comparing((Span span) -> span.source().name()).thenComparingInt(Span::start);

  private Navigation() {}

  /** A variable that is only ever filled by split or getline is defined by its first mention. */
  static List<Location> definition(Document document, Position position) {
    Optional<Symbol> symbol = document.symbolAt(position);
    Optional<Span> first =
        symbol
            .filter(each -> each.kind() == Kind.GLOBAL)
            .map(each -> document.mentions.of(each).get(0));
    return symbol.map(document.mentions.definitions::get).or(() -> first).stream()
        .map(document::locate)
        .toList();
  }

  static List<Location> references(Document document, Position position, boolean withDeclaration) {
    Optional<Symbol> symbol = document.symbolAt(position);
    Span declaration = symbol.map(document.mentions.definitions::get).orElse(null);
    return symbol.map(document.mentions::of).orElse(List.of()).stream()
        .filter(span -> withDeclaration || !span.equals(declaration))
        .sorted(IN_ORDER)
        .map(document::locate)
        .toList();
  }

  static List<Either<SymbolInformation, DocumentSymbol>> outline(
      Document document, ClientFeatures features) {
    SymbolKind ruleKind = features.eventSymbols() ? SymbolKind.Event : SymbolKind.Method;
    Script script = document.parsed.script();
    Map<Span, DocumentSymbol> entries = new TreeMap<>(IN_ORDER);
    script.functions().forEach(function -> entries.put(function.span(), entry(function)));
    script.rules().forEach(rule -> entries.put(rule.span(), entry(rule, ruleKind)));
    entries.keySet().removeIf(span -> !document.holds(span));
    return entries.values().stream().map(each -> shown(each, document.uri, features)).toList();
  }

  @SuppressWarnings("deprecation") // The flat form is the only one that some editors read.
  private static Either<SymbolInformation, DocumentSymbol> shown(
      DocumentSymbol entry, String uri, ClientFeatures features) {
    Location place = new Location(uri, entry.getRange());
    return features.hierarchicalSymbols()
        ? Either.forRight(entry)
        : Either.forLeft(new SymbolInformation(entry.getName(), entry.getKind(), place));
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
