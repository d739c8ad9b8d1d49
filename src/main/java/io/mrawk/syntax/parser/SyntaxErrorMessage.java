package io.mrawk.syntax.parser;

import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.generated.AwkParser;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Puts the place where the parser is stuck into the author's terms. */
final class SyntaxErrorMessage {
  private final Parser parser;
  private final Tokenizer tokens;
  private final ParserRuleContext context;
  private final Token found;
  private final Token previous;
  private final Span span;

  SyntaxErrorMessage(Parser parser, Tokenizer tokens) {
    this.parser = parser;
    this.tokens = tokens;
    this.context = parser.getContext();
    this.found = parser.getCurrentToken();
    Token before = parser.getTokenStream().LT(-1);
    this.previous = before == null ? found : before;
    this.span = tokens.span(found);
  }

  Problem problem() {
    return switch (found.getType()) {
      case AwkParser.UNCLOSED_STRING ->
          error("this string is never closed", "end it with '\"' on the same line");
      case AwkParser.UNCLOSED_REGEX ->
          error(
              "this regular expression is never closed",
              "end it with '/' on the same line, and close each '[' in it");
      case AwkParser.STRAY -> stray();
      default -> misplaced();
    };
  }

  private Problem stray() {
    int c = span.text().codePointAt(0);
    if (c == '\\') {
      return error(
          "a backslash outside a string or regex must be the last character of its line",
          "remove it, or whatever follows it");
    }
    String name = Character.getName(c);
    boolean quote = c == '\'' || c == '`' || (name != null && name.contains("QUOTATION"));
    String mark = c == '\'' ? "\"" : "'";
    String shown =
        c > ' ' && c < 0x7F ? mark + (char) c + mark : String.format("U+%04X (%s)", c, name);
    return error(
        "unexpected character " + shown,
        quote
            ? "strings go in plain double quotes"
            : c < 0x7F
                ? "it may stand only in a string, regex or comment"
                : "retype it in plain ASCII, or put it in a string");
  }

  private Problem misplaced() {
    return switch (context.getRuleIndex()) {
      case AwkParser.RULE_script -> outsideRules();
      case AwkParser.RULE_block ->
          context.getChildCount() == 0
              ? expected("'{'", "an action starts on the same line as its pattern")
              : unexpected();
      case AwkParser.RULE_end -> unexpected();
      case AwkParser.RULE_label -> expected("a number, string or regex", null);
      case AwkParser.RULE_variable, AwkParser.RULE_reference ->
          context.getChildCount() == 0 ? expected("a variable", reserved()) : missingToken();
      case AwkParser.RULE_arguments ->
          context.getChildCount() == 0 ? missingArguments() : missingToken();
      default -> missingToken();
    };
  }

  private Problem missingArguments() {
    return expected(
        "'('",
        previous.getType() == AwkParser.BUILTIN
            ? quoted(previous) + " is a built-in function, not a variable"
            : "'@' starts @include, @namespace, or a call through a variable");
  }

  private Problem outsideRules() {
    return switch (found.getType()) {
      case AwkParser.CLOSE_BRACE -> error("this '}' closes nothing", "remove it, or add its '{'");
      case AwkParser.SEMICOLON -> error("this ';' ends no rule", "remove it");
      default ->
          error(
              "a rule cannot start with " + quoted(found),
              "statements go in braces, as in '{ print }'");
    };
  }

  private Problem missingToken() {
    IntervalSet wanted = parser.getExpectedTokensWithinCurrentRule();
    if (wanted.contains(AwkParser.IF)) {
      return expected("a statement", null);
    }
    if (wanted.contains(AwkParser.SLASH_EQUALS)) {
      return previous.getType() == AwkParser.AT
          ? expected("a regex or a name", null)
          : expected("a value", operandHelp());
    }
    for (int closer : new int[] {AwkParser.CLOSE_PAREN, AwkParser.CLOSE_BRACKET}) {
      if (wanted.contains(closer)) {
        return expected(parser.getVocabulary().getLiteralName(closer), operandHelp());
      }
    }
    if (wanted.contains(AwkParser.NAME)) {
      return expected("a name", reserved());
    }
    return wanted.size() == 1 ? expected(describe(wanted.getMinElement()), null) : unexpected();
  }

  private String describe(int type) {
    return switch (type) {
      case AwkParser.STRING -> "a string";
      case AwkParser.WHILE -> "'while'";
      case AwkParser.GETLINE -> "'getline'";
      case AwkParser.CLOSE_BRACE -> "'case', 'default' or '}'";
      default -> parser.getVocabulary().getLiteralName(type);
    };
  }

  private @Nullable String operandHelp() {
    if (found.getType() == AwkParser.OUTPUT) {
      return "in a print statement "
          + quoted(found)
          + " redirects; put a comparison in parentheses";
    }
    return isLineEnd() ? "to go on to the next line, end this one with a backslash" : reserved();
  }

  private @Nullable String reserved() {
    return WordKinds.isReserved(span.text()) ? quoted(found) + " is a reserved word" : null;
  }

  private Problem unexpected() {
    String help =
        switch (found.getType()) {
          case AwkParser.ELSE ->
              "end the statement before it with ';' or a newline, and put no ';' after a '}'";
          case AwkParser.CLOSE_PAREN, AwkParser.CLOSE_BRACKET -> "nothing before it is still open";
          case AwkParser.CASE, AwkParser.DEFAULT -> "it belongs directly within a 'switch'";
          default ->
              context.getRuleIndex() == AwkParser.RULE_end
                  ? "separate statements with ';' or a newline"
                  : reserved();
        };
    return error("unexpected " + describeFound(), help);
  }

  private Problem expected(String what, @Nullable String help) {
    boolean visible = previous.getType() != AwkParser.NEWLINE && !previous.equals(found);
    String place = visible ? " after " + quoted(previous) : "";
    String article = isLineEnd() || found.getType() == Token.EOF ? "the " : "";
    return error("expected " + what + place + ", but found " + article + describeFound(), help);
  }

  private String describeFound() {
    if (found.getType() == Token.EOF) {
      return "end of the script";
    }
    if (isLineEnd()) {
      return "end of the line";
    }
    return found.getType() == AwkParser.NEWLINE ? "'}'" : quoted(found);
  }

  /** The newline that the tokenizer puts before a closing brace is not one. */
  private boolean isLineEnd() {
    return found.getType() == AwkParser.NEWLINE && span.source().text().peek(span.start()) != '}';
  }

  private String quoted(Token token) {
    return Excerpt.quote(tokens.span(token).text());
  }

  private Problem error(String message, @Nullable String help) {
    return Problem.error(span, ErrorCodes.SYNTAX, message, help);
  }
}
