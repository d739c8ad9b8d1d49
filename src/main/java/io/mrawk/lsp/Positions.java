package io.mrawk.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/**
 * Converts between byte offsets and the protocol's lines and UTF-16 columns, which count from 0.
 */
final class Positions {
  private Positions() {}

  static Range range(Span span) {
    return new Range(position(span.source(), span.start()), position(span.source(), span.end()));
  }

  private static Position position(SourceFile source, int offset) {
    int line = source.lineAt(offset);
    return new Position(
        line - 1, source.text().slice(source.lineStart(line), offset).toString().length());
  }

  /** A position past the end of its line, or of the text, means that end. */
  static int offset(SourceFile source, Position position) {
    if (position.getLine() >= source.lineCount()) {
      return source.text().length();
    }
    int line = position.getLine() + 1;
    String text = source.line(line).toString();
    String before = text.substring(0, Math.min(position.getCharacter(), text.length()));
    return source.lineStart(line) + before.getBytes(UTF_8).length;
  }
}
