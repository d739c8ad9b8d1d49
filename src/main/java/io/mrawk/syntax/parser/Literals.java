package io.mrawk.syntax.parser;

import io.mrawk.syntax.Escapes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.generated.AwkParser.RegexContext;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import org.antlr.v4.runtime.Token;

/** Makes the nodes for constants. */
final class Literals {
  private final Tokenizer tokens;
  private final ParseNotes notes;

  Literals(Tokenizer tokens, ParseNotes notes) {
    this.tokens = tokens;
    this.notes = notes;
  }

  Expression.NumberLiteral number(Token token) {
    String text = token.getText();
    Span span = tokens.span(token);
    Str digits = Str.of(text);
    double withRadix = Numbers.parseWithRadix(digits.bytes, digits.start, digits.end);
    if (text.startsWith("0x") || text.startsWith("0X")) {
      notes.extension(span, "a hexadecimal constant");
      return new Expression.NumberLiteral(span, withRadix);
    }
    double decimal = Double.parseDouble(text);
    boolean octal = text.startsWith("0") && !notes.posix && withRadix != decimal;
    if (octal) {
      notes.extension(span, "an octal constant");
    }
    return new Expression.NumberLiteral(span, octal ? withRadix : decimal);
  }

  Expression.StringLiteral string(Token token) {
    return new Expression.StringLiteral(tokens.span(token), tokens.stringValue(token));
  }

  Expression.RegexLiteral regex(RegexContext context) {
    Span span = tokens.span(context);
    int start = context.REGEX_REST().getSymbol().getStartIndex();
    Str pattern =
        span.source().text().slice(context.SLASH() == null ? start - 1 : start, span.end() - 1);
    if (context.AT() != null) {
      notes.extension(span, "a regex marked with '@'");
    }
    return new Expression.RegexLiteral(span, Escapes.joinLines(pattern), context.AT() != null);
  }
}
