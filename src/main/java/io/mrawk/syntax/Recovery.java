package io.mrawk.syntax;

import io.mrawk.syntax.generated.AwkParser;
import io.mrawk.syntax.generated.AwkParser.BlockContext;
import io.mrawk.syntax.generated.AwkParser.ItemContext;
import io.mrawk.syntax.generated.AwkParser.ScriptContext;
import io.mrawk.syntax.generated.AwkParser.StatementContext;
import io.mrawk.syntax.generated.AwkParser.SwitchCaseContext;
import org.antlr.v4.runtime.ANTLRErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/**
 * Gets past a syntax error by giving up the rest of its statement or pattern. Braces are never
 * skipped, so what follows is still read in the right place.
 */
final class Recovery implements ANTLRErrorStrategy {
  private final Tokenizer tokens;
  private final Notes notes;
  private final GreedyPrediction prediction;

  /** The offset of the token of the last error. */
  private int lastError = -1;

  Recovery(Tokenizer tokens, Notes notes, GreedyPrediction prediction) {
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
      notes.add(new Complaint(parser, tokens).problem());
    }
    lastError = offset;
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
      Span brace = tokens.span(context.start);
      notes.syntaxError(brace, "this '{' is never closed", "add a '}' where the block ends");
    }
    lastError = found.getStartIndex();
    CommonToken missing = new CommonToken(AwkParser.CLOSE_BRACE);
    missing.setTokenIndex(found.getTokenIndex());
    return missing;
  }

  @Override
  public void reset(Parser parser) {}

  @Override
  public boolean inErrorRecoveryMode(Parser parser) {
    return false;
  }

  @Override
  public void reportMatch(Parser parser) {}
}
