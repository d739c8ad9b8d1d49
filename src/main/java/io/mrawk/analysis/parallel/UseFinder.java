package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Uses.Act;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.TreeWalker;
import io.mrawk.text.Language;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Uses} of rules, statements and expressions that lie outside functions. */
final class UseFinder {
  private final ScriptFacts facts;
  private final RecordFlow.Setting setting;
  private final Findings findings;
  private final IdentityHashMap<SyntaxNode, Uses> known = new IdentityHashMap<>();

  UseFinder(RecordFlow.Setting setting, Findings findings) {
    this.setting = setting;
    this.findings = findings;
    facts = setting.facts();
  }

  /** The answer is shared, and must not be changed. */
  Uses of(SyntaxNode part) {
    Uses uses = known.get(part);
    if (uses == null) {
      uses = of(List.of(part));
      known.put(part, uses);
    }
    return uses;
  }

  Uses of(List<? extends SyntaxNode> parts) {
    return of(parts, Set.of());
  }

  /** The uses of all the parts together, without those of the {@code omitted} expressions. */
  Uses of(List<? extends SyntaxNode> parts, Set<SyntaxNode> omitted) {
    Walker walker = new Walker(omitted);
    walker.walkAll(parts);
    return walker.uses;
  }

  /** The first and smallest piece of some parts that passes a test, for a message to point at. */
  SyntaxNode placeOf(List<? extends SyntaxNode> parts, Predicate<Uses> test) {
    return placeOf(parts, test, parts.get(0));
  }

  private SyntaxNode placeOf(
      List<? extends SyntaxNode> parts, Predicate<Uses> test, SyntaxNode whole) {
    for (SyntaxNode part : parts) {
      if (test.test(of(part))) {
        return placeOf(part.parts(), test, part);
      }
    }
    return whole;
  }

  private final class Walker extends TreeWalker {
    private final Uses uses = new Uses();
    private final Set<SyntaxNode> omitted;
    private final Set<String> followed = new HashSet<>();
    private List<String> locals = List.of();
    private int loops;
    private int switches;

    Walker(Set<SyntaxNode> omitted) {
      this.omitted = omitted;
    }

    @Override
    public void walk(Rule rule) {
      if (!findings.unreached.contains(rule)) {
        note(Act.HAS_EFFECT, rule.rangeEnd() != null);
        if (rule.body() instanceof Statement.Print implied) {
          print(implied);
        }
        super.walk(rule);
      }
    }

    @Override
    public void walk(Statement statement) {
      if (findings.unreached.contains(statement) || takesSum(Sum.of(statement))) {
        return;
      }
      if (statement instanceof Statement.Print print) {
        print(print);
      } else if (statement instanceof Statement.Delete delete) {
        write(delete.target());
      } else if (statement instanceof Statement.ForIn loop) {
        write(loop.variable());
      } else if (statement instanceof Statement.Evaluate alone
          && alone.expression().bare() instanceof Expression.Element element) {
        write(element);
      } else if (statement instanceof Statement.Jump jump) {
        jump(jump.kind());
      }
      note(Act.ENDS_INPUT, statement instanceof Statement.Exit);
      int loop =
          statement instanceof Statement.Loop || statement instanceof Statement.ForIn ? 1 : 0;
      int choice = statement instanceof Statement.Switch ? 1 : 0;
      note(Act.LOOPS, loop > 0);
      loops += loop;
      switches += choice;
      super.walk(statement);
      loops -= loop;
      switches -= choice;
    }

    private void jump(Statement.JumpKind kind) {
      switch (kind) {
        case BREAK -> note(Act.LEAVES_ROUND, loops + switches == 0);
        case CONTINUE -> note(Act.LEAVES_ROUND, loops == 0);
        case NEXT -> note(Act.NEXT, true);
        case NEXTFILE -> note(Act.ENDS_INPUT, true);
      }
    }

    /**
     * A part works a sum's amount out first, so if the language does not, the order must not show.
     */
    private boolean takesSum(@Nullable Sum sum) {
      int slot = sum == null ? -1 : slotOf(sum.target());
      if (sum == null || slot < SpecialVariable.COUNT) {
        return false;
      }
      Walker operands = new Walker(omitted);
      operands.locals = locals;
      // A function that a sum calls may reach that sum again, so any call counts as a change.
      operands.followed.addAll(facts.functions().keySet());
      operands.walkAll(sum.operands());
      operands.note(Act.HAS_EFFECT, operands.uses.has(Act.CALLS));
      int depth = sum.target().depth();
      Integer other = findings.depths.putIfAbsent(slot, depth);
      boolean showsOrder =
          !operands.uses.isPure() || operands.uses.indexed.intersects(findings.watchedAndWritten);
      boolean isReordered = setting.language() == Language.MAWK || sum.isSpeltOut() || depth > 1;
      if ((showsOrder && isReordered) || (other != null && other != depth)) {
        return false;
      }
      uses.summed.set(slot);
      walkAll(sum.operands());
      return true;
    }

    private void print(Statement.Print print) {
      Redirect to = print.destination();
      note(Act.REDIRECTS, to != null);
      note(Act.HAS_EFFECT, to != null && !to.kind().isFile());
      note(
          Act.PRINTS,
          to == null
              || !(to.name() instanceof Expression.StringLiteral name)
              || List.of("-", "/dev/stdout", "/dev/fd/1").contains(name.value().toString()));
      note(Act.READS_RECORD, print.arguments().isEmpty());
      boolean endsLine =
          !print.formatted()
              || (!print.arguments().isEmpty()
                  && print.arguments().get(0).bare() instanceof Expression.StringLiteral format
                  && format.value().toString().endsWith("\n"));
      note(endsLine ? Act.ENDS_LINE : Act.PRINTS_PART_OF_LINE, true);
      uses.named.set(SpecialVariable.ORS.slot());
      if (!print.formatted()) {
        uses.named.set(SpecialVariable.OFS.slot());
      }
    }

    @Override
    public void walk(Expression expression) {
      if (omitted.contains(expression) || findings.unreached.contains(expression)) {
        return;
      }
      if (findings.positionTests.contains(expression)) {
        note(Act.ASSUMES, findings.assumed.containsKey(expression));
        return;
      }
      noteRead(expression);
      if (expression instanceof Expression.Change change) {
        write(change.target());
      } else if (expression instanceof Expression.Getline getline) {
        effect();
        write(getline.target() == null ? Parts.record(expression) : getline.target());
      }
      Builtin builtin = facts.builtinCalledBy(expression);
      note(
          Act.WORKS_ON_TEXT,
          builtin != null
              || expression instanceof Expression.Match
              || expression instanceof Expression.RegexLiteral);
      if (builtin != null) {
        builtin(builtin, expression);
      } else if (expression instanceof Expression.Call call) {
        call(call);
      }
      List<Expression> operands = expression.operands();
      for (int i = 0; i < operands.size(); i++) {
        if (!Parts.isPattern(operands.get(i), i, expression, builtin)) {
          walk(operands.get(i));
        }
      }
    }

    private void noteRead(Expression expression) {
      int slot = slotOf(expression);
      if (expression instanceof Expression.Field || slot == SpecialVariable.NF.slot()) {
        note(Act.READS_RECORD, true);
        note(Act.READS_FIELDS, !expression.isRecord());
      } else if (slot >= 0) {
        (expression instanceof Expression.Element ? uses.indexed : uses.named).set(slot);
      }
      note(Act.READS_RECORD, expression instanceof Expression.RegexLiteral regex && !regex.typed());
    }

    private void builtin(Builtin function, Expression call) {
      List<Expression> arguments = call.operands();
      for (int i = 0; i < arguments.size(); i++) {
        if (function.refills(i, arguments.size()) || function.argument(i) == Argument.ASSIGNED) {
          write(arguments.get(i).bare());
        }
      }
      if (function.positionOf(Argument.ASSIGNED) >= arguments.size()) {
        write(Parts.record(call));
      }
      note(
          Act.READS_RECORD,
          function.has(Effect.READS_RECORD)
              || (function.has(Effect.DEFAULTS_TO_RECORD)
                  && arguments.size() < function.mostArguments()));
      if (function.has(Effect.SETS_MATCH)) {
        // RLENGTH has the slot after RSTART's.
        uses.written.set(SpecialVariable.RSTART.slot(), SpecialVariable.RLENGTH.slot() + 1);
        uses.named.or(uses.written);
      }
      if (!function.hasOnly(
          Effect.PURE,
          Effect.READS_RECORD,
          Effect.DEFAULTS_TO_RECORD,
          Effect.SETS_MATCH,
          Effect.READS_CLOCK,
          Effect.CALLS_SCRIPT)) {
        effect();
      }
    }

    private void effect() {
      note(Act.HAS_EFFECT, true);
      uses.written.set(SpecialVariable.ERRNO.slot());
    }

    private void call(Expression.Call call) {
      note(Act.CALLS, true);
      FunctionDefinition function = facts.functionCalledBy(call);
      if (function == null) {
        effect();
        return;
      }
      for (int i = 0; i < call.arguments().size(); i++) {
        int slot = slotOf(call.arguments().get(i).bare());
        if (slot >= 0 && setting.parameters().isArray(function, i)) {
          uses.indexed.set(slot);
          findings.passedAsArrays.set(slot);
          uses.written.set(slot, uses.written.get(slot) || findings.written.get(slot));
        }
      }
      if (followed.add(call.function().text())) {
        List<String> outer = locals;
        locals = function.parameterNames();
        walk(function);
        locals = outer;
      }
    }

    private void write(Expression place) {
      int slot = slotOf(place);
      if (place instanceof Expression.Field || slot == SpecialVariable.NF.slot()) {
        note(Act.CHANGES_RECORD, true);
        note(Act.READS_RECORD, true);
        if (!place.isRecord()) {
          uses.named.set(SpecialVariable.OFS.slot());
        }
      } else if (slot >= 0) {
        uses.written.set(slot);
      }
    }

    /** The global that a variable is or an element lies in, or -1. */
    private int slotOf(Expression place) {
      return place.root() instanceof Expression.Variable variable
              && !locals.contains(variable.name())
          ? facts.names().globalSlot(variable.name())
          : -1;
    }

    private void note(Act act, boolean holds) {
      if (holds) {
        uses.acts.add(act);
      }
    }
  }
}
