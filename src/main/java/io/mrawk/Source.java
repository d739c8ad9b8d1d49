package io.mrawk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.syntax.SourceFile;

/** A script's text, and the name that messages give it. */
public final class Source {
  private final SourceFile file;

  private Source(SourceFile file) {
    this.file = file;
  }

  public static Source of(String name, String text) {
    return of(name, text.getBytes(UTF_8));
  }

  /** The bytes may be in any encoding that ASCII is a part of. */
  public static Source of(String name, byte[] bytes) {
    return new Source(new SourceFile(name, bytes));
  }

  SourceFile file() {
    return file;
  }
}
