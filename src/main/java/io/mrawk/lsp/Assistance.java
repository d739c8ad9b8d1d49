package io.mrawk.lsp;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.function.Builtin;
import io.mrawk.lsp.Mentions.Kind;
import io.mrawk.lsp.Mentions.Symbol;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Hover and completion. */
final class Assistance {
  private Assistance() {}

  static Optional<Hover> hover(Document document, Position position, boolean markdown) {
    Span word = document.wordAt(position);
    if (document.isProse(word)) {
      return Optional.empty();
    }
    Script script = document.parsed.script();
    return document
        .symbolAt(position)
        .filter(symbol -> symbol.isOwn(script))
        .flatMap(symbol -> describe(document, symbol))
        .or(
            () ->
                Glossary.entry(script, word.text())
                    .map(each -> code(each.usage()) + each.meaning()))
        .map(text -> new Hover(markup(text, markdown), Positions.range(word)));
  }

  private static MarkupContent markup(String text, boolean markdown) {
    return markdown
        ? new MarkupContent(MarkupKind.MARKDOWN, text)
        : new MarkupContent(MarkupKind.PLAINTEXT, plain(text));
  }

  /** Fences and backticks are the only markup in these texts. */
  private static String plain(String markdown) {
    return markdown.replace("```awk\n", "").replace("```", "").replace("`", "").strip();
  }

  private static Optional<String> describe(Document document, Symbol symbol) {
    if (symbol.kind() == Kind.FUNCTION) {
      return Optional.ofNullable(document.facts.functions().get(symbol.name()))
          .map(function -> code("function " + signature(function)));
    }
    Name owner = symbol.owner();
    return Optional.of(
        code(symbol.name())
            + (owner == null ? "A global variable." : "A parameter of `" + owner.text() + "`."));
  }

  private static String code(String text) {
    return "```awk\n" + text + "\n```\n";
  }

  static String signature(FunctionDefinition function) {
    return function.name().text() + "(" + String.join(", ", function.parameterNames()) + ")";
  }

  /** Every name in scope; the editor narrows them to what has been typed. */
  static List<CompletionItem> completions(Document document, Position position, boolean markdown) {
    Span word = document.wordAt(position);
    if (document.isProse(word)) {
      return List.of();
    }
    Script script = document.parsed.script();
    Map<String, CompletionItem> items = new LinkedHashMap<>();
    for (Glossary.Entry entry : Glossary.entries(script)) {
      CompletionItem item = item(entry.word(), kindOf(script, entry.word()), entry.usage());
      item.setDocumentation(
          markdown
              ? Either.forRight(markup(entry.meaning(), true))
              : Either.forLeft(plain(entry.meaning())));
      items.put(entry.word(), item);
    }
    for (FunctionDefinition function : document.parsed.script().functions()) {
      String name = function.name().text();
      items.put(name, item(name, CompletionItemKind.Function, signature(function)));
    }
    Name scope = document.functionAround(word).map(FunctionDefinition::name).orElse(null);
    for (Symbol symbol : document.mentions.places.keySet()) {
      boolean beingTyped = document.mentions.of(symbol).equals(List.of(word));
      if (symbol.kind() == Kind.PARAMETER && Objects.equals(symbol.owner(), scope)) {
        items.put(symbol.name(), item(symbol.name(), CompletionItemKind.Variable, "parameter"));
      } else if (symbol.kind() == Kind.GLOBAL && !beingTyped) {
        items.putIfAbsent(
            symbol.name(), item(symbol.name(), CompletionItemKind.Variable, "global"));
      }
    }
    return List.copyOf(items.values());
  }

  private static CompletionItemKind kindOf(Script script, String word) {
    if (Builtin.named(word) != null) {
      return CompletionItemKind.Function;
    }
    return SpecialVariable.named(word) != null || script.loads(word)
        ? CompletionItemKind.Variable
        : CompletionItemKind.Keyword;
  }

  private static CompletionItem item(String label, CompletionItemKind kind, String detail) {
    CompletionItem item = new CompletionItem(label);
    item.setKind(kind);
    item.setDetail(detail);
    return item;
  }
}
