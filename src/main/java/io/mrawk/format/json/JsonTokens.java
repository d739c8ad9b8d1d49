package io.mrawk.format.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.mrawk.jvm.Words;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.IOException;

/**
 * Jackson's parser, with two changes. It moves from one text to the next, since a parser for each
 * record would cost more than most records do. And it leaves strings as bytes where they lie.
 */
final class JsonTokens extends UTF8StreamJsonParser {
  private static final long QUOTES = Bytes.repeat('"');
  private static final long BACKSLASHES = Bytes.repeat('\\');

  /** A control character has none of these bits. */
  private static final long PRINTABLE_BITS = Bytes.repeat(0xE0);

  private static final int BYTES_PER_KEY = 96;

  private int keyCount;
  private long keyBytes;

  JsonTokens() {
    super(
        new IOContext(
            // Numbers are never converted here, so a long one costs nothing.
            StreamReadConstraints.builder().maxNumberLength(Integer.MAX_VALUE).build(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            false),
        0,
        null,
        null,
        ByteQuadsCanonicalizer.createRoot()
            .makeChild(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES.getMask()),
        Str.EMPTY.bytes,
        0,
        0,
        0,
        false);
  }

  void restart(byte[] bytes, int from, int to) {
    _inputBuffer = bytes;
    _inputPtr = from;
    _inputEnd = to;
    _currInputProcessed = 0;
    _currToken = null;
    _nextToken = null;
    _tokenIncomplete = false;
    while (!_parsingContext.inRoot()) {
      _parsingContext = _parsingContext.clearAndGetParent();
    }
  }

  /** The key that has just been read. Jackson keeps each new one, as text and as words. */
  String currentKey() throws IOException {
    String key = currentName();
    if (_symbols.size() != keyCount) {
      keyCount = _symbols.size();
      long bytes = BYTES_PER_KEY + 5L * key.length();
      MemoryLimit.claim(bytes);
      keyBytes += bytes;
    }
    return key;
  }

  /** About how much memory the keys that have been read take. */
  long keyBytes() {
    return keyBytes;
  }

  /** The index after the last token, or for a string that is not yet passed, after its quote. */
  int position() {
    return _inputPtr;
  }

  /** Moves past the string that has just begun, and says whether it has any escape. */
  boolean passString() throws IOException {
    _tokenIncomplete = false;
    boolean hasEscapes = false;
    while (true) {
      int at = nextSpecial(_inputBuffer, _inputPtr, _inputEnd);
      if (at >= _inputEnd) {
        _inputPtr = _inputEnd;
        _reportInvalidEOFInValue(JsonToken.VALUE_STRING);
      }
      _inputPtr = at + 1;
      if (_inputBuffer[at] == '"') {
        return hasEscapes;
      }
      if (_inputBuffer[at] == '\\') {
        _decodeEscaped();
        hasEscapes = true;
      } else {
        _throwUnquotedSpace(_inputBuffer[at], "string value");
      }
    }
  }

  /** The index of the next quote, backslash or control character; {@code to} or more if none. */
  private static int nextSpecial(byte[] bytes, int from, int to) {
    int at = from;
    for (; at < to && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
      long word = Words.get(bytes, at);
      long marks =
          Bytes.matches(word, QUOTES)
              | Bytes.matches(word, BACKSLASHES)
              | Bytes.zeros(word & PRINTABLE_BITS);
      if (marks != 0) {
        return at + Bytes.firstMarked(marks);
      }
    }
    while (at < to && bytes[at] != '"' && bytes[at] != '\\' && (bytes[at] & 0xE0) != 0) {
      at++;
    }
    return at;
  }

  /** The content of a string that has been passed. Half a surrogate pair becomes U+FFFD. */
  Str unescape(int from, int to) throws IOException {
    int resume = _inputPtr;
    ByteBuilder plain = new ByteBuilder(to - from);
    _inputPtr = from;
    for (int escape; (escape = Bytes.indexOf(_inputBuffer, _inputPtr, to, '\\')) >= 0; ) {
      plain.append(_inputBuffer, _inputPtr, escape);
      _inputPtr = escape + 1;
      char unit = _decodeEscaped();
      Utf8.append(plain, Character.isSurrogate(unit) ? pairOf(unit) : unit);
    }
    plain.append(_inputBuffer, _inputPtr, to);
    _inputPtr = resume;
    return new Str(plain.array(), 0, plain.length());
  }

  private int pairOf(char high) throws IOException {
    int after = _inputPtr;
    if (_inputBuffer[after] == '\\') {
      _inputPtr++;
      char low = _decodeEscaped();
      if (Character.isSurrogatePair(high, low)) {
        return Character.toCodePoint(high, low);
      }
      _inputPtr = after;
    }
    return JsonWriter.REPLACEMENT;
  }
}
