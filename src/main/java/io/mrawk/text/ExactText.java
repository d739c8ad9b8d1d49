package io.mrawk.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Awk's bytes as a Java string that gives the same bytes back, so that different keys and file
 * names stay different. A byte that is not UTF-8 stands as the lone surrogate U+DC00 plus its
 * value.
 */
public final class ExactText {
  private static final int ESCAPE = 0xDC00;
  private static final char REPLACEMENT = 0xFFFD;

  private ExactText() {}

  public static String decode(Str text) {
    String plain = text.toString();
    if (plain.indexOf(REPLACEMENT) < 0) {
      return plain;
    }
    ByteBuffer in = ByteBuffer.wrap(text.bytes, text.start, text.length());
    CharBuffer out = CharBuffer.allocate(text.length());
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE | (in.get() & 0xFF)));
    }
    return out.flip().toString();
  }

  public static Str encode(String text) {
    return new Str(toBytes(text));
  }

  public static byte[] toBytes(String text) {
    byte[] plain = text.getBytes(UTF_8);
    // The JDK writes a question mark for a lone surrogate.
    return Bytes.indexOf(plain, 0, plain.length, '?') < 0 ? plain : withEscapes(text);
  }

  private static byte[] withEscapes(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int from = 0;
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      if ((text.codePointAt(at) & ~0x7F) == (ESCAPE | 0x80)) {
        bytes.writeBytes(text.substring(from, at).getBytes(UTF_8));
        bytes.write(text.charAt(at));
        from = at + 1;
      }
    }
    bytes.writeBytes(text.substring(from).getBytes(UTF_8));
    return bytes.toByteArray();
  }
}
