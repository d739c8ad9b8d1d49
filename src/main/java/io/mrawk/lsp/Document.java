package io.mrawk.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.Project;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** One version of an open script, checked. */
final class Document {
  final String uri;
  final SourceFile source;
  final ScriptFacts facts;
  final Parsed parsed;
  final List<Problem> problems;
  final Mentions mentions;

  /** The editor's URI for each open file, by its name as a source. */
  private final Map<String, String> openUris = new HashMap<>();

  /** An included file that is open too is read from the editor, not from the disk. */
  Document(String uri, Map<String, String> openTexts, Project project, CheckOptions options) {
    this.uri = uri;
    openTexts.keySet().forEach(open -> openUris.put(nameOf(open), open));
    Function<String, SourceFile> fromEditor =
        open -> new SourceFile(nameOf(open), openTexts.getOrDefault(open, "").getBytes(UTF_8));
    Includes onDisk = project.includesFor(Path.of(nameOf(uri)));
    Includes includes =
        name -> {
          SourceFile saved = onDisk.load(name);
          String open = openUris.get(Path.of(saved.name()).normalize().toString());
          return open == null ? saved : fromEditor.apply(open);
        };
    this.source = fromEditor.apply(uri);
    Project.Result result = project.check(source, includes, options);
    this.facts = result.facts();
    this.parsed = facts.parsed();
    this.problems = result.problems();
    this.mentions = DeepStack.call(() -> new Mentions(result.facts().parsed().script()));
  }

  /** A file's path. A document that is not a file goes by its URI. */
  static String nameOf(String uri) {
    try {
      return uri.startsWith("file:") ? Path.of(new URI(uri).getPath()).normalize().toString() : uri;
    } catch (URISyntaxException e) {
      return uri;
    }
  }

  boolean includes(String name) {
    return parsed.sources().stream()
        .anyMatch(each -> Path.of(each.name()).normalize().toString().equals(name));
  }

  boolean holds(Span span) {
    return span.source().equals(source);
  }

  Location locate(Span span) {
    String name = span.source().name();
    String open = openUris.get(name);
    return new Location(
        open != null ? open : Path.of(name).normalize().toUri().toString(), Positions.range(span));
  }

  /** The name that a position is in or next to, or an empty span if there is none. */
  Span wordAt(Position position) {
    Str text = source.text();
    int start = Positions.offset(source, position);
    int end = start;
    while (start > 0 && isWordByte(text.at(start - 1))) {
      start--;
    }
    while (end < text.length() && isWordByte(text.at(end))) {
      end++;
    }
    return new Span(source, start, end);
  }

  private static boolean isWordByte(int c) {
    return c == '_' || (c < 0x80 && Character.isLetterOrDigit(c));
  }

  /** Whether a word is in a comment, string or regex. A cursor after a closing quote is outside. */
  boolean isProse(Span word) {
    Predicate<Span> holdsWord = span -> span.encloses(word) && span.start() < word.start();
    return parsed.comments().stream().anyMatch(holdsWord)
        || mentions.literals.stream().filter(holdsWord).anyMatch(span -> word.start() < span.end());
  }

  /** A function that has no closing brace yet reaches to whatever is typed after it. */
  Optional<FunctionDefinition> functionAround(Span word) {
    int nextRule =
        parsed.script().rules().stream()
            .map(Rule::span)
            .filter(span -> holds(span) && span.start() <= word.start())
            .mapToInt(Span::start)
            .max()
            .orElse(-1);
    return parsed.script().functions().stream()
        .filter(each -> holds(each.span()) && each.span().start() <= word.start())
        .reduce((earlier, later) -> later)
        .filter(each -> each.span().start() > nextRule)
        .filter(each -> word.start() < each.span().end() || !each.span().text().endsWith("}"));
  }

  /** What the word at a position names, even in a statement that could not be parsed. */
  Optional<Mentions.Symbol> symbolAt(Position position) {
    Span word = wordAt(position);
    if (isProse(word)) {
      return Optional.empty();
    }
    return mentions
        .at(word)
        .or(() -> mentions.named(word.text(), functionAround(word).orElse(null)));
  }
}
