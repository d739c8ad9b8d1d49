package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Treats rules, statements and expressions alike, as the parts of a script. */
final class Parts {
  private Parts() {}

  /** The rules of one kind as one sequence, in which a rule with no pattern is its statements. */
  static List<Object> of(ScriptFacts facts, Rule.Kind kind) {
    List<Object> parts = new ArrayList<>();
    for (Rule rule : facts.parsed().script().rules()) {
      Statement.Block action = rule.action();
      if (rule.kind() == kind) {
        parts.addAll(
            rule.pattern() == null && action != null ? action.statements() : List.of(rule));
      }
    }
    return parts;
  }

  static List<?> within(Object part) {
    if (part instanceof Rule rule) {
      return Tree.present(rule.pattern(), rule.rangeEnd(), rule.action());
    }
    return part instanceof Statement statement ? statement.parts() : ((Expression) part).operands();
  }

  /** The sequences of statements that a rule or a statement may run. */
  static List<List<Statement>> bodiesOf(Object part) {
    List<List<Statement>> bodies = new ArrayList<>();
    if (part instanceof Statement.Block block) {
      bodies.add(block.statements());
    } else if (part instanceof Statement.Switch choice) {
      for (Statement.Case each : choice.cases()) {
        bodies.add(each.body());
      }
    } else {
      for (Object inner : within(part)) {
        if (inner instanceof Statement body && !isControl(inner, part)) {
          bodies.add(body instanceof Statement.Block block ? block.statements() : List.of(body));
        }
      }
    }
    return bodies;
  }

  /** Whether one of a statement's parts is its own, and not in one of its bodies. */
  @SuppressWarnings("ReferenceEquality")
  static boolean isControl(Object inner, Object part) {
    return inner instanceof Expression
        || (part instanceof Statement.For loop && inner != loop.body());
  }

  /** Whether its bodies run at most once, and nothing of it follows them. */
  static boolean isChoice(Object part) {
    return part instanceof Rule || part instanceof Statement.If || part instanceof Statement.Block;
  }

  static Span spanOf(Object part) {
    if (part instanceof Rule rule) {
      return rule.span();
    }
    return part instanceof Statement statement ? statement.span() : ((Expression) part).span();
  }

  static Set<String> parametersOf(FunctionDefinition function) {
    Set<String> names = new HashSet<>();
    for (Name parameter : function.parameters()) {
      names.add(parameter.text());
    }
    return names;
  }

  /** Records of the tree are equal if they are written alike, so a set of them goes by identity. */
  static Set<Object> newSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
