package io.mrawk.lsp;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.lsp.Mentions.Kind;
import io.mrawk.lsp.Mentions.Symbol;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.parser.ScriptParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Renames a function or variable, or refuses where that could change what the script does. */
final class Rename {
  private Rename() {}

  static WorkspaceEdit of(Document document, Position position, String newName) {
    if (!document.parsed.problems().isEmpty()) {
      throw refusal("Repair the script's errors first, as they may hide uses of the name");
    }
    Script script = document.parsed.script();
    Symbol symbol = document.symbolAt(position).filter(each -> each.isOwn(script)).orElse(null);
    if (symbol == null) {
      throw refusal("Only the script's own functions and variables can be renamed");
    }
    if (!ScriptParser.isFreeName(newName)
        || SpecialVariable.named(newName) != null
        || script.loads(newName)) {
      throw refusal(Excerpt.quote(newName) + " is reserved, or is not a name");
    }
    if (document.mentions.places.keySet().stream()
        .anyMatch(other -> collides(document, symbol, other, newName))) {
      throw refusal(Excerpt.quote(newName) + " is already in use");
    }
    String quoted = '"' + symbol.name() + '"';
    if (symbol.kind() == Kind.FUNCTION
        && document.mentions.literals.stream().anyMatch(each -> each.text().equals(quoted))) {
      throw refusal(
          "The function may be called through the string " + quoted + "; change that first");
    }
    Map<String, List<TextEdit>> changes = new LinkedHashMap<>();
    int length = unqualified(symbol.name()).length();
    for (Span span : document.mentions.of(symbol)) {
      Location place = document.locate(new Span(span.source(), span.end() - length, span.end()));
      changes
          .computeIfAbsent(place.getUri(), uri -> new ArrayList<>())
          .add(new TextEdit(place.getRange(), newName));
    }
    return new WorkspaceEdit(changes);
  }

  /** A parameter may share a name with anything that its function does not mention. */
  private static boolean collides(Document document, Symbol renamed, Symbol other, String newName) {
    if (other.equals(renamed) || !unqualified(other.name()).equals(newName)) {
      return false;
    }
    return (renamed.owner() == null && other.owner() == null)
        || appearsIn(document, renamed.owner(), other)
        || appearsIn(document, other.owner(), renamed);
  }

  private static boolean appearsIn(Document document, @Nullable Name function, Symbol symbol) {
    return document.parsed.script().functions().stream()
        .filter(each -> each.name().equals(function))
        .map(FunctionDefinition::span)
        .anyMatch(whole -> document.mentions.of(symbol).stream().anyMatch(whole::encloses));
  }

  private static String unqualified(String name) {
    return name.substring(name.lastIndexOf(':') + 1);
  }

  private static Refusal refusal(String reason) {
    return new Refusal(ResponseErrorCode.RequestFailed, reason);
  }
}
