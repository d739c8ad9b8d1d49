package io.mrawk.syntax.parser;

import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.generated.AwkParser;
import io.mrawk.syntax.generated.AwkParser.BlockContext;
import io.mrawk.syntax.generated.AwkParser.ItemContext;
import io.mrawk.syntax.generated.AwkParser.ScriptContext;
import io.mrawk.syntax.generated.AwkParser.StatementContext;
import io.mrawk.syntax.generated.AwkParser.SwitchCaseContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/**
 * Gets past a syntax error by giving up the rest of its statement or pattern. Braces are never
 * skipped, so what follows is still read in the right place.
 */
final class Recovery extends DefaultErrorStrategy {
  private final Tokenizer tokens;
  private final ParseNotes notes;
  private final GreedyPrediction prediction;

  /** The offset of the token of the last error. */
  private int lastError = -1;

  private int foreignLine;

  /**
   * The opening and closing braces, in turn, of the inner blocks of the rule that is being read.
   */
  private final List<Token> innerBraces = new ArrayList<>();

  Recovery(Tokenizer tokens, ParseNotes notes, GreedyPrediction prediction) {
    this.tokens = tokens;
    this.notes = notes;
    this.prediction = prediction;
  }

  @Override
  public void reportError(Parser parser, RecognitionException failure) {
    report(parser);
  }

  private void report(Parser parser) {
    int offset = parser.getCurrentToken().getStartIndex();
    if (offset != lastError && !followsFromEarlierError(parser)) {
      note(new SyntaxErrorMessage(parser, tokens).problem());
    }
    lastError = offset;
  }

  /** A line in another language's manner is one mistake, however often it stops the parser. */
  private void note(Problem problem) {
    Span span = problem.span();
    if (span.line() != foreignLine) {
      String help = OtherLanguageHints.helpAt(span);
      foreignLine = help == null ? 0 : span.line();
      notes.add(
          help == null ? problem : Problem.error(span, problem.code(), problem.message(), help));
    }
  }

  /** A word whose statement was given up, or the rest of a block whose opening brace was lost. */
  private boolean followsFromEarlierError(Parser parser) {
    return switch (parser.getCurrentToken().getType()) {
      case AwkParser.ELSE, AwkParser.CASE, AwkParser.DEFAULT ->
          lastError >= itemStart(parser.getContext());
      case AwkParser.CLOSE_BRACE -> lastError >= 0 && parser.getContext() instanceof ScriptContext;
      default -> lastError >= 0 && startsStatementOnly(parser);
    };
  }

  private boolean startsStatementOnly(Parser parser) {
    int type = parser.getCurrentToken().getType();
    return parser.getContext() instanceof ScriptContext
        && prediction.canStart(AwkParser.RULE_statement, type);
  }

  private static int itemStart(ParserRuleContext context) {
    ParserRuleContext item = context;
    while (!(item instanceof ItemContext) && item.getParent() != null) {
      item = item.getParent();
    }
    return item.start.getStartIndex();
  }

  @Override
  public void recover(Parser parser, RecognitionException failure) {
    ParserRuleContext context = parser.getContext();
    if (!(context instanceof StatementContext || context instanceof ItemContext)) {
      throw failure;
    }
    skipStatement(parser);
  }

  private void skipStatement(Parser parser) {
    boolean inLoop = parser.getContext().start.getType() == AwkParser.FOR;
    while (true) {
      int type = parser.getCurrentToken().getType();
      if (type == AwkParser.OPEN_BRACE || type == AwkParser.CLOSE_BRACE || type == Token.EOF) {
        return;
      }
      boolean last =
          type == AwkParser.NEWLINE
              || (type == AwkParser.SEMICOLON && !(inLoop && tokens.isInParentheses()));
      parser.getInputStream().consume();
      if (last) {
        return;
      }
    }
  }

  /** Called before each choice. In a list of rules or statements, skips what can start neither. */
  @Override
  public void sync(Parser parser) {
    ParserRuleContext context = parser.getContext();
    boolean betweenCases = context instanceof SwitchCaseContext each && each.COLON() != null;
    if (betweenCases || context instanceof BlockContext || context instanceof ScriptContext) {
      while (!fits(parser.getCurrentToken().getType(), context)) {
        report(parser);
        int type = parser.getCurrentToken().getType();
        parser.getInputStream().consume();
        if (type != AwkParser.CLOSE_BRACE
            && type != AwkParser.SEMICOLON
            && type != AwkParser.ELSE) {
          skipStatement(parser);
        }
      }
    }
  }

  private boolean fits(int type, ParserRuleContext list) {
    if (list instanceof ScriptContext) {
      return type == Token.EOF || prediction.canStart(AwkParser.RULE_item, type);
    }
    return type == AwkParser.CLOSE_BRACE
        || prediction.canStart(AwkParser.RULE_statement, type)
        || (list instanceof SwitchCaseContext
            && (type == AwkParser.CASE || type == AwkParser.DEFAULT))
        || endsEveryBlock(type);
  }

  private static boolean endsEveryBlock(int type) {
    return type == Token.EOF
        || type == AwkParser.FUNCTION
        || type == AwkParser.BEGIN
        || type == AwkParser.END;
  }

  /** Closes a block that its author has not, and gives up on any other missing token. */
  @Override
  public Token recoverInline(Parser parser) {
    Token found = parser.getCurrentToken();
    ParserRuleContext context = parser.getContext();
    if (!(context instanceof BlockContext && context.getChildCount() > 0)) {
      throw new InputMismatchException(parser);
    }
    if (lastError < context.start.getStartIndex()) {
      Span brace = unclosedBrace(context.start);
      notes.syntaxError(brace, "this '{' is never closed", "add a '}' where the block ends");
    }
    lastError = found.getStartIndex();
    CommonToken missing = new CommonToken(AwkParser.CLOSE_BRACE);
    missing.setTokenIndex(found.getTokenIndex());
    return missing;
  }

  /**
   * If an inner block lacks its brace it takes an outer one's, which is then indented too little.
   */
  private Span unclosedBrace(Token outer) {
    for (int i = 0; i < innerBraces.size(); i += 2) {
      Span open = tokens.span(innerBraces.get(i));
      Span close = tokens.span(innerBraces.get(i + 1));
      if (open.start() > outer.getStartIndex()
          && indent(close) == close.column() - 1
          && indent(close) < indent(open)) {
        return open;
      }
    }
    return tokens.span(outer);
  }

  private static int indent(Span place) {
    String line = place.source().line(place.line()).toString();
    return line.length() - line.stripLeading().length();
  }

  @Override
  public void reportMatch(Parser parser) {
    if (parser.getCurrentToken().getType() == AwkParser.CLOSE_BRACE
        && parser.getContext() instanceof BlockContext block) {
      if (block.getParent() instanceof ItemContext) {
        innerBraces.clear();
      } else {
        innerBraces.add(block.start);
        innerBraces.add(parser.getCurrentToken());
      }
    }
  }
}
