package io.mrawk.format.json;

import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.runtime.value.Tag;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.util.List;

/** Writes any awk value as valid JSON on one line. It works on bytes, which need not be UTF-8. */
public record JsonWriter(ByteBuilder out, Control control) {
  /** Stands for what is no character. */
  static final int REPLACEMENT = 0xFFFD;

  /** As deep as the parser reads. */
  private static final int DEEPEST = 1000;

  static final String ESCAPED = "\"\\\b\f\n\r\t";
  static final String ESCAPE_LETTERS = "\"\\bfnrt";

  /** Seventeen digits tell any two numbers apart, but most need fewer. */
  private static final List<NumberFormat> PRECISIONS = List.of(digits(15), digits(16), digits(17));

  /** An array as the text that a script sees for a nested value. */
  public static JsonStr text(AwkArray array) {
    ByteBuilder out = new ByteBuilder();
    new JsonWriter(out, new Control()).write(array, 0);
    return new JsonStr(out.array(), 0, out.length());
  }

  private static NumberFormat digits(int count) {
    return NumberFormat.of(Str.of("%." + count + "g"), Language.GAWK);
  }

  public void write(Object value, double number) {
    write(value, number, 0);
  }

  private void write(Object value, double number, int depth) {
    if (value instanceof AwkArray array) {
      array(array, depth + 1);
    } else if (value instanceof Str text) {
      text(text);
    } else if (value == Tag.BOOLEAN) {
      out.appendAscii(number != 0 ? "true" : "false");
    } else if (value == Tag.NUMBER && Double.isFinite(number)) {
      number(number);
    } else {
      out.appendAscii("null");
    }
  }

  private void array(AwkArray array, int depth) {
    if (depth > DEEPEST) {
      throw new Fault("arrays nest more than " + DEEPEST + " deep, which is too deep for JSON");
    }
    control.poll();
    boolean isList = isList(array);
    out.append(isList ? '[' : '{');
    Keys keys = array.keys();
    for (long position = 1; keys.hasNext(); position++) {
      Str key = keys.next();
      out.repeat(',', position > 1 ? 1 : 0);
      if (!isList) {
        string(key);
        out.append(':');
      }
      int cell = isList ? array.cell(position, false) : array.cell(key, false);
      write(array.valueAt(cell), array.numberAt(cell), depth);
    }
    out.append(isList ? ']' : '}');
  }

  private static boolean isList(AwkArray array) {
    boolean isList = array.size() == 0 ? array.jsonBracket == '[' : array.jsonBracket != '{';
    for (long key = 1; isList && key <= array.size(); key++) {
      isList = array.cell(key, false) != AwkArray.ABSENT;
    }
    return isList;
  }

  private void number(double number) {
    int mark = out.length();
    for (NumberFormat format : PRECISIONS) {
      out.setLength(mark);
      format.append(out, number);
      if (Numbers.parse(out.array(), mark, out.length()) == number) {
        return;
      }
    }
  }

  private void text(Str text) {
    if (text instanceof JsonStr) {
      out.appendAscii(text.isEmpty() ? "null" : "");
      characters(text, false);
    } else if (text instanceof InputStr input && (input.isBoolean() || isNumber(text))) {
      out.append(text);
    } else if (text instanceof TableValue value
        && !Double.isFinite(value.whole(Language.GAWK))
        && value.looksNumeric(Language.GAWK)) {
      out.appendAscii("null");
    } else {
      string(text);
    }
  }

  /** JSON's numbers are fewer than awk's: 007, +1 and .5 are not among them. */
  private static boolean isNumber(Str text) {
    int start = text.peek(0) == '-' ? 1 : 0;
    int at = text.peek(start) == '0' ? start + 1 : afterDigits(text, start);
    if (text.peek(at) == '.') {
      at = afterDigits(text, at + 1);
    }
    if ((text.peek(at) | 0x20) == 'e') {
      at = afterDigits(text, "+-".indexOf(text.peek(at + 1)) >= 0 ? at + 2 : at + 1);
    }
    return at == text.length();
  }

  /** Lies past the text's end if there is no digit. */
  private static int afterDigits(Str text, int from) {
    int at = from;
    while (text.peek(at) >= '0' && text.peek(at) <= '9') {
      at++;
    }
    return at > from ? at : text.length() + 1;
  }

  private void string(Str text) {
    out.append('"');
    characters(text, true);
    out.append('"');
  }

  /** Outside a string, a control character is a blank between tokens, and is dropped. */
  private void characters(Str text, boolean isString) {
    byte[] bytes = text.bytes;
    int copied = text.start;
    for (int at = copied, width; at < text.end; at += width) {
      width = Utf8.width(bytes, at, text.end);
      byte value = bytes[at];
      if (width == 1 && (value < ' ' || (isString && (value == '"' || value == '\\')))) {
        out.append(bytes, copied, at);
        copied = at + 1;
        if (value < 0) {
          Utf8.append(out, REPLACEMENT);
        } else if (isString) {
          escape(value);
        }
      }
    }
    out.append(bytes, copied, text.end);
  }

  private void escape(int value) {
    int known = ESCAPED.indexOf(value);
    out.append('\\');
    if (known >= 0) {
      out.append(ESCAPE_LETTERS.charAt(known));
    } else {
      out.appendAscii((value < 0x10 ? "u000" : "u00") + Integer.toHexString(value));
    }
  }
}
