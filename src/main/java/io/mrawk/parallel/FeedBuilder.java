package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.build.ExpressionBuilder;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.statement.Statements;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.List;

/** Builds the node that stands for a statement which feeds a result, in a part of the input. */
record FeedBuilder(ExpressionBuilder expressions, Span span) {
  Stmt build(Feed feed) {
    if (feed instanceof Feed.Sum sum) {
      List<Stmt> terms = new ArrayList<>();
      for (Feed.Term term : sum.terms()) {
        terms.add(
            new FeedNodes.Add(
                place(sum.target()), expressions.build(term.amount()), term.negative(), span));
      }
      return Statements.sequence(terms);
    }
    Stmt note = new FeedNodes.Note(place(feed.target()), maker(feed), span);
    return feed instanceof Feed.Extreme extreme && !extreme.required().isEmpty()
        ? new Statements.If(
            expressions.build(new Expression.And(span, extreme.required())), note, null, span)
        : note;
  }

  private FeedNodes.Maker maker(Feed feed) {
    if (feed instanceof Feed.Store store) {
      return new FeedNodes.Storing(expressions.build(store.value()));
    }
    if (feed instanceof Feed.Append append) {
      Expr first =
          append.first().isEmpty()
              ? null
              : append.firstAppends()
                  ? joined(append.first())
                  : expressions.build(append.first().get(0));
      return new FeedNodes.Appending(
          joined(append.rest()), append.unset(), first, append.firstAppends());
    }
    return feed instanceof Feed.Extreme extreme ? contender(extreme) : new FeedNodes.Touching();
  }

  private FeedNodes.Maker contender(Feed.Extreme extreme) {
    FeedNodes.Companions companions = null;
    for (Feed.Store store : extreme.companions()) {
      companions =
          new FeedNodes.Companion(
              slot(store.target()),
              expressions.build(store.value()),
              store.value().span(),
              companions);
    }
    Expr forcing =
        extreme.forcing().isEmpty()
            ? null
            : expressions.build(new Expression.Or(span, extreme.forcing()));
    return new FeedNodes.Contending(
        extreme.contest(), expressions.build(extreme.candidate()), forcing, companions);
  }

  private Expr slot(Expression target) {
    return target instanceof Expression.Element element
        ? slot(element.array())
        : FeedNodes.slotOf(expressions.build(target));
  }

  private Expr joined(List<Expression> parts) {
    return expressions.build(new Expression.Concatenation(span, parts));
  }

  private FeedNodes.ResultPlace place(Expression target) {
    if (!(target instanceof Expression.Element element)) {
      return new FeedNodes.InVariable(slot(target), null);
    }
    Key key = expressions.key(element.subscripts());
    return element.array() instanceof Expression.Element
        ? new FeedNodes.InSubarray(place(element.array()), key)
        : new FeedNodes.InVariable(slot(target), key);
  }
}
