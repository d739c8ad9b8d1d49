package io.mrawk.syntax;

/** A stretch of a script, as byte offsets from {@code start} up to {@code end}. */
public record Span(SourceFile source, int start, int end) {
  public int line() {
    return source.lineAt(start);
  }

  public int column() {
    return source.columnAt(start);
  }

  /** The author's own words. */
  public String text() {
    return source.text().slice(start, end).toString();
  }

  public boolean encloses(Span inner) {
    return source.equals(inner.source) && start <= inner.start && inner.end <= end;
  }

  /** What lies between this span and a later one. */
  public Span gapBefore(Span next) {
    return new Span(source, /* start= */ end, /* end= */ next.start);
  }

  /** The file, line and column, as a message starts with them. */
  public String place() {
    return source.name() + ":" + line() + ":" + column();
  }

  /** From this span's start to the end of a later one. */
  public Span through(Span last) {
    return new Span(source, start, last.end);
  }
}
