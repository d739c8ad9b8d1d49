package io.mrawk.syntax.parser;

import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Escapes;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.generated.AwkLexer;
import io.mrawk.syntax.generated.AwkParser;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.nio.ByteBuffer;
import java.util.Set;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** The lexer, extended to decide what a token is from the tokens that came before it. */
final class Tokenizer extends AwkLexer {
  private final SourceFile source;
  private final ParseNotes notes;
  private final WordKinds words;
  private final boolean oneLine;

  private int previous = NEWLINE;
  private int previousEnd;
  private int braces;
  private int parentheses;
  private boolean inPrint;
  private boolean inFunctionHeader;
  private boolean regexNext;

  Tokenizer(SourceFile source, ParseNotes notes, Set<String> redefinedBuiltins) {
    super(
        CodePointCharStream.fromBuffer(
            CodePointBuffer.withBytes(ByteBuffer.wrap(source.text().bytes))));
    this.source = source;
    this.notes = notes;
    this.words = new WordKinds(notes, redefinedBuiltins);
    this.posix = notes.posix;
    this.oneLine = source.lineAt(Math.max(0, source.text().length() - 1)) == 1;
  }

  Span span(Token token) {
    return new Span(source, token.getStartIndex(), token.getStopIndex() + 1);
  }

  Span span(ParserRuleContext context) {
    return new Span(source, context.start.getStartIndex(), context.stop.getStopIndex() + 1);
  }

  /** The token just read is a slash that opens a regex. */
  void expectRegex() {
    regexNext = true;
  }

  boolean isInParentheses() {
    return parentheses > 0;
  }

  @Override
  public Token nextToken() {
    CommonToken token = regexNext ? restOfRegex() : nextThatCounts();
    switch (token.getType()) {
      case WORD -> word(token);
      case AT_WORD -> atWord(token);
      case STRING -> string(token);
      case PIPE, APPEND, RELATION, POWER, ASSIGN -> operator(token);
      default -> {}
    }
    track(token.getType());
    previous = token.getType();
    previousEnd = token.getStopIndex() + 1;
    return token;
  }

  private CommonToken nextThatCounts() {
    while (true) {
      CommonToken token = (CommonToken) super.nextToken();
      int type = token.getType();
      refuseBareReturn(token);
      if (type == COMMENT) {
        notes.comments.add(span(token));
      } else if (type == WORD && marksString(token)) {
        notes.extension(span(token), "a string marked with '_'");
      } else if ((type == CLOSE_BRACE || type == EOF) && !ignoresNewline()) {
        // Stands in for the newline that a last statement may leave out.
        _input.seek(token.getStartIndex());
        _hitEOF = false;
        int at = type == EOF ? previousEnd : token.getStartIndex();
        return made(NEWLINE, at, at);
      } else if (type == EOF) {
        return made(EOF, previousEnd, previousEnd);
      } else if (type != NEWLINE || !ignoresNewline()) {
        return token;
      }
    }
  }

  /** Where carriage returns alone end the lines, a first comment would swallow the whole script. */
  private void refuseBareReturn(Token next) {
    if (!oneLine || next.getType() == EOF || next.getType() == NEWLINE) {
      return;
    }
    int limit = next.getType() == COMMENT ? next.getStopIndex() : next.getStartIndex();
    for (int at = previousEnd; at < limit; at++) {
      if (source.text().at(at) == '\r') {
        String message = "the script's lines end in a carriage return alone";
        String help = "save it with LF or CRLF line ends";
        throw new ParseAbort(new Span(source, at, at + 1), ErrorCodes.SYNTAX, message, help);
      }
    }
  }

  /** {@code _"text"} asks for a translation, of which there are none. */
  private boolean marksString(Token word) {
    return _input.LA(1) == '"' && previous != DOLLAR && !posix && word.getText().equals("_");
  }

  private boolean ignoresNewline() {
    return switch (previous) {
      case NEWLINE, OPEN_BRACE, CLOSE_BRACE, SEMICOLON, COMMA, AND, OR, DO, ELSE, COLON, EOF ->
          true;
      case QUESTION -> !posix;
      default -> false;
    };
  }

  private void track(int type) {
    switch (type) {
      case PRINT, PRINTF -> {
        inPrint = true;
        parentheses = 0;
      }
      case OPEN_PAREN -> parentheses++;
      case CLOSE_PAREN -> {
        parentheses--;
        inPrint &= parentheses >= 0;
        inFunctionHeader = false;
      }
      case SEMICOLON, OUTPUT -> inPrint = false;
      case FUNCTION, BEGIN, END -> {
        words.leaveFunction();
        braces = 0;
        inFunctionHeader = type == FUNCTION;
      }
      case NEWLINE, OPEN_BRACE, CLOSE_BRACE -> boundary(type);
      default -> {}
    }
  }

  private void boundary(int type) {
    inPrint = false;
    inFunctionHeader = false;
    parentheses = 0;
    if (type == OPEN_BRACE) {
      braces++;
    } else if (type == CLOSE_BRACE && --braces <= 0) {
      braces = 0;
      words.leaveFunction();
    }
  }

  private void word(CommonToken token) {
    String word = token.getText();
    int type =
        inFunctionHeader && previous != FUNCTION
            ? words.declareParameter(word, span(token))
            : words.classify(word, span(token));
    if (type == BUILTIN && previous == FUNCTION && WordKinds.isRedefinable(word)) {
      type = NAME;
    }
    boolean named = type == NAME || word.indexOf(':') >= 0;
    token.setText(named ? words.qualify(word) : word);
    token.setType(type == NAME && _input.LA(1) == '(' ? CALLED_NAME : type);
  }

  private void atWord(CommonToken token) {
    String word = token.getText().substring(1).trim();
    int type =
        switch (word) {
          case "include" -> INCLUDE;
          case "load" -> LOAD;
          case "namespace" -> NAMESPACE;
          default -> AT_WORD;
        };
    notes.extension(span(token), type == AT_WORD ? "an indirect call" : "'@" + word + "'");
    if (type == AT_WORD && words.classify(word, span(token)) != NAME) {
      notes.syntaxError(
          span(token),
          "'" + word + "' is a reserved word, not a variable",
          "after '@' comes a variable that holds a function's name");
    }
    token.setType(type);
    token.setText(words.qualify(word));
  }

  private void string(Token token) {
    if (previous == NAMESPACE) {
      words.enterNamespace(stringValue(token).toString(), span(token));
    }

    if (source.lineAt(token.getStartIndex()) != source.lineAt(token.getStopIndex())) {
      notes.extension(span(token), "a string that continues on another line");
    }
  }

  Str stringValue(Token token) {
    return Escapes.replace(
        source.text().slice(token.getStartIndex() + 1, token.getStopIndex()), notes.language);
  }

  Expression.NumberLiteral numberLiteral(Token token) {
    String text = token.getText();
    Span span = span(token);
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

  Expression.StringLiteral stringLiteral(Token token) {
    return new Expression.StringLiteral(span(token), stringValue(token));
  }

  Expression.RegexLiteral regexLiteral(AwkParser.RegexContext context) {
    Span span = span(context);
    int start = context.REGEX_REST().getSymbol().getStartIndex();
    Str pattern = source.text().slice(context.SLASH() == null ? start - 1 : start, span.end() - 1);
    if (context.AT() != null) {
      notes.extension(span, "a regex marked with '@'");
    }
    return new Expression.RegexLiteral(span, Escapes.joinLines(pattern), context.AT() != null);
  }

  private void operator(CommonToken token) {
    String text = token.getText();
    if (text.startsWith("**") || text.equals("|&")) {
      notes.extension(span(token), "'" + text + "'");
    }
    boolean redirects = text.equals(">") || token.getType() == APPEND || token.getType() == PIPE;
    if (redirects && inPrint && parentheses == 0) {
      token.setType(OUTPUT);
    }
  }

  /** A slash in brackets does not end a regex, and neither does an escaped one. */
  private CommonToken restOfRegex() {
    regexNext = false;
    Str text = source.text();
    int start = _input.index();
    int brackets = 0;
    int firstMember = -1;
    int at = start;
    for (; at < text.length() && text.at(at) != '\n'; at++) {
      int c = text.at(at);
      int next = text.peek(at + 1);
      if (c == '\\') {
        at += Math.max(1, Escapes.continuationAt(text, at) - 1);
      } else if (c == '/' && brackets == 0) {
        _input.seek(at + 1);
        return made(REGEX_REST, start, at + 1);
      } else if (c == '[' && brackets == 0) {
        brackets++;
        firstMember = next == '^' ? at + 2 : at + 1;
      } else {
        brackets += at == firstMember && c == ']' ? 0 : bracketChange(c, next, brackets);
      }
    }
    _input.seek(Math.min(at, text.length()));
    return made(UNCLOSED_REGEX, start - 1, _input.index());
  }

  private static int bracketChange(int c, int next, int brackets) {
    if (c == '[' && next == ':') {
      return 1;
    }
    return c == ']' && brackets > 0 ? -1 : 0;
  }

  private CommonToken made(int type, int start, int end) {
    return new CommonToken(_tokenFactorySourcePair, type, DEFAULT_TOKEN_CHANNEL, start, end - 1);
  }
}
