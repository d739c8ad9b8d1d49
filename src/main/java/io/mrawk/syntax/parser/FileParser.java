package io.mrawk.syntax.parser;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.generated.AwkParser;
import io.mrawk.syntax.generated.AwkParser.ConcatenationContext;
import io.mrawk.syntax.generated.AwkParser.ItemContext;
import io.mrawk.syntax.generated.AwkParser.StatementContext;
import io.mrawk.syntax.generated.AwkParser.VariableContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.UnbufferedTokenStream;

/**
 * Parses one file. Each statement joins the syntax tree as soon as it ends, so ANTLR's far larger
 * tree never holds more than the statements that are still open.
 */
final class FileParser extends AwkParser {
  /**
   * More grammar rules than any script within {@link NestingLimit}'s limit can have open at once.
   */
  private static final int MOST_OPEN_RULES = 12 * NestingLimit.DEEPEST;

  private final ScriptParser owner;
  private final Tokenizer tokens;
  private final ExpressionReader expressions;
  private final StatementReader statements;
  private int openRules;

  FileParser(ScriptParser owner, Tokenizer tokens, ParseNotes notes) {
    super(new UnbufferedTokenStream<Token>(tokens, 4));
    this.owner = owner;
    this.tokens = tokens;
    this.expressions = new ExpressionReader(tokens, notes);
    this.statements = new StatementReader(tokens, notes, expressions);
    GreedyPrediction prediction = new GreedyPrediction(this, getInterpreter());
    setInterpreter(prediction);
    setErrorHandler(new Recovery(tokens, notes, prediction));
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    countRule();
    super.enterRule(context, state, rule);
  }

  private void countRule() {
    if (++openRules > MOST_OPEN_RULES) {
      throw NestingLimit.tooDeep(tokens.span(getCurrentToken()));
    }
  }

  @Override
  public void exitRule() {
    openRules--;
    super.exitRule();
  }

  @Override
  public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
    countRule();
    super.enterRecursionRule(context, state, rule, precedence);
  }

  @Override
  public void unrollRecursionContexts(ParserRuleContext parent) {
    openRules--;
    super.unrollRecursionContexts(parent);
  }

  @Override
  protected void expectRegex() {
    if (_input.LA(1) == SLASH || _input.LA(1) == SLASH_EQUALS) {
      tokens.expectRegex();
    }
  }

  /** After a variable that could be assigned to, "/=" assigns. Anywhere else it opens a regex. */
  @Override
  protected void allowDivideAssignment(VariableContext target) {
    if (_input.LA(1) == SLASH_EQUALS) {
      ParserRuleContext whole = target;
      while (!(whole instanceof ConcatenationContext)) {
        whole = whole.getParent();
      }
      if (whole.start.getStartIndex() == target.start.getStartIndex()) {
        ((CommonToken) getCurrentToken()).setType(ASSIGN);
      }
    }
  }

  @Override
  protected void finishStatement(StatementContext statement) {
    statements.build(statement);
  }

  @Override
  protected void finishItem(ItemContext item) {
    if (item.directive != null) {
      directive(item);
    } else if (item.name != null) {
      owner.add(function(item));
    } else {
      owner.add(rule(item));
    }
    item.getParent().removeLastChild();
  }

  private void directive(ItemContext item) {
    Token file = item.STRING().getSymbol();
    Span span = tokens.span(item.directive).through(tokens.span(file));
    if (item.directive.getType() == INCLUDE) {
      owner.include(tokens.stringValue(file).toString(), span);
    } else if (item.directive.getType() == LOAD) {
      owner.load(tokens.stringValue(file).toString(), span);
    }
  }

  private FunctionDefinition function(ItemContext item) {
    List<Name> parameters = new ArrayList<>();
    for (Token parameter : item.parameters) {
      parameters.add(expressions.name(parameter));
    }
    Statement.Block body = statements.block(item.block());
    return new FunctionDefinition(
        tokens.span(item.start).through(body.span()),
        expressions.name(item.name),
        List.copyOf(parameters),
        body);
  }

  private Rule rule(ItemContext item) {
    Expression pattern = expressions.optional(item.expression(0));
    Expression rangeEnd = expressions.optional(item.expression(1));
    Statement.Block action = item.block() == null ? null : statements.block(item.block());
    ParserRuleContext last =
        action != null ? item.block() : item.expression(rangeEnd == null ? 0 : 1);
    Rule.Kind kind = item.phase == null ? Rule.Kind.MAIN : Rule.Kind.valueOf(item.phase.getText());
    return new Rule(
        tokens.span(item.start).through(tokens.span(last)), kind, pattern, rangeEnd, action);
  }
}
