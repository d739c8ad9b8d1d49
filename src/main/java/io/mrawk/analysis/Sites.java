package io.mrawk.analysis;

import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The places in a script at which a profile counts, numbered in the same way in every JVM. They are
 * its statements, patterns and functions.
 */
public final class Sites extends TreeWalker {
  /** What a site counts. */
  public enum Kind {
    /** Runs of a statement, tests of a pattern or an {@code else if}, or calls of a function. */
    CODE,
    /** Matches of a pattern whose action has sites of its own. */
    MATCH,
    /** Matches of a pattern with no action, which print the record. */
    PRINTING_MATCH
  }

  /** One such place. */
  public record Site(Span span, Kind kind) {}

  public final List<Site> all = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

  Sites(Script script) {
    walkAll(script.parts());
  }

  /**
   * The site of a rule, a statement, a branch of an {@code if} or a function, or that of the
   * matches of a pattern; -1 if it has none.
   */
  public int numberOf(Object part) {
    return numbers.getOrDefault(part, -1);
  }

  private void add(Object part, Span span, Kind kind) {
    numbers.put(part, all.size());
    all.add(new Site(span, kind));
  }

  @Override
  public void walk(Rule rule) {
    if (rule.pattern() != null) {
      add(rule, rule.span(), Kind.CODE);
      add(rule.pattern(), rule.span(), rule.action() == null ? Kind.PRINTING_MATCH : Kind.MATCH);
    }
    super.walk(rule);
  }

  @Override
  public void walk(FunctionDefinition function) {
    add(function, function.span(), Kind.CODE);
    super.walk(function);
  }

  @Override
  public void walk(Statement statement) {
    if (!(statement instanceof Statement.Block)) {
      add(statement, statement.span(), Kind.CODE);
    }
    if (statement instanceof Statement.If choice) {
      for (Statement.Branch later : choice.branches().subList(1, choice.branches().size())) {
        add(later, later.condition().span(), Kind.CODE);
      }
    }
    if (statement instanceof Statement.For loop) {
      // The start and the step are parts of the loop's own site.
      walk(loop.body());
    } else {
      super.walk(statement);
    }
  }
}
