package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Span;

/** What keeps a script from being split: where, why, and a way round it. */
public record Obstacle(Span span, String reason, String help) {
  static Obstacle carried(Span span, String name) {
    return new Obstacle(
        span,
        "'" + name + "' is carried from one record to the next, and is used here",
        "only add to it in the main rules, as in total[key] += x, and use it in END; or set it for each record before it is read");
  }

  static Obstacle inOrder(Span span, String what) {
    return new Obstacle(
        span,
        what + " depends on the order of records",
        "gather what it needs in an array, and do it in END");
  }

  /** The place, the reason, the line of the script and the help, ready to show. */
  public String render() {
    return span.source().name()
        + ":"
        + span.line()
        + ":"
        + span.column()
        + ": "
        + reason
        + "\n"
        + Excerpt.of(span).stripTrailing()
        + "\n  help: "
        + help;
  }
}
