package io.mrawk.syntax.parser;

import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PrecedencePredicateTransition;
import org.antlr.v4.runtime.atn.PredicateTransition;
import org.antlr.v4.runtime.atn.Transition;

/**
 * SLL prediction cut down to one token: the first alternative that can take the next token wins.
 *
 * <p>Awk's grammar is ambiguous, and is defined by yacc's habit of shifting when in doubt. ANTLR's
 * own search would read ahead through whole expressions to reach the same choice, and would spend
 * the start of every run building automata. It would also read past a slash before the parser has
 * said whether a regex starts there.
 */
final class GreedyPrediction extends ParserATNSimulator {
  GreedyPrediction(Parser parser, ParserATNSimulator stock) {
    super(parser, stock.atn, stock.decisionToDFA, stock.getSharedContextCache());
  }

  /** The last alternative is the way out of a loop or option, or else the one that will fail. */
  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
    ATNState choice = atn.getDecisionState(decision);
    int token = input.LA(1);
    int alternative = 1;
    while (alternative < choice.getNumberOfTransitions()
        && !takes(choice.transition(alternative - 1).target, token, context)) {
      alternative++;
    }
    return alternative;
  }

  boolean canStart(int rule, int token) {
    return takes(atn.ruleToStartState[rule], token, parser.getContext());
  }

  private boolean takes(ATNState state, int token, ParserRuleContext context) {
    for (int i = 0; i < state.getNumberOfTransitions(); i++) {
      Transition step = state.transition(i);
      if (step.isEpsilon()
          ? takes(step.target, token, context) && allows(step, context)
          : step.matches(token, 0, atn.maxTokenType)) {
        return true;
      }
    }
    return false;
  }

  private boolean allows(Transition step, ParserRuleContext context) {
    if (step instanceof PrecedencePredicateTransition operator) {
      return parser.precpred(context, operator.precedence);
    }
    return !(step instanceof PredicateTransition guard)
        || parser.sempred(context, guard.ruleIndex, guard.predIndex);
  }
}
