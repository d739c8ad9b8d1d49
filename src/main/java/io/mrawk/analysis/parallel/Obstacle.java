package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;

/** What keeps a script from being split: where, why, and a way round it. */
public record Obstacle(Span span, String reason, String help) {

  static Obstacle undefined(Expression.Call call) {
    String name = call.function().text();
    return new Obstacle(
        call.function().span(),
        "no function is named '" + name + "'",
        "define it, as in function " + name + "(a, b) { ... }");
  }

  /** The place, the reason, the line of the script and the help, ready to show. */
  public String render() {
    return "%s: %s\n%s\n  help: %s"
        .formatted(span.place(), reason, Excerpt.of(span).stripTrailing(), help);
  }
}
