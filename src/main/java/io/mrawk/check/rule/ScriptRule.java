package io.mrawk.check.rule;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.ConstantTexts;
import io.mrawk.check.analysis.ScriptVariables;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.SyntaxNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One kind of mistake. An instance checks one script. docs/checking.md says how to add a rule. */
@SuppressWarnings("NullAway.Init") // run sets the fields before check can read them.
public abstract class ScriptRule {
  protected CheckedScript subject;
  protected Consumer<Problem> report;

  // The parts of the subject that nearly every rule uses.
  protected ScriptFacts facts;
  protected ScriptVariables variables;
  protected ConstantTexts texts;

  public final void run(CheckedScript subject, Consumer<Problem> report) {
    this.subject = subject;
    this.report = report;
    facts = subject.facts;
    variables = subject.variables;
    texts = subject.texts;
    check();
  }

  protected abstract void check();

  protected final <T> Stream<T> find(Class<T> kind) {
    return subject.find(kind);
  }

  protected final Stream<Expression> origins(Expression value) {
    return subject.origins(value);
  }

  /** The nodes of one kind in some code, and in every function that it leads to. */
  protected final <T> Stream<T> reached(SyntaxNode code, Class<T> kind) {
    return facts.reachedFrom(List.of(code)).stream().filter(kind::isInstance).map(kind::cast);
  }

  /** How the mentions among those nodes use their variables. */
  protected final Stream<VariableUse> usesReached(SyntaxNode code) {
    return reached(code, Expression.Variable.class).map(variables::useAt);
  }

  protected final void warn(SyntaxNode place, String code, String message, String help) {
    report.accept(Problem.warning(place.span(), code, message, help));
  }

  /** {@code repair} is the text that an editor can put in the place of {@code wrong}. */
  protected final void warn(
      SyntaxNode place, String code, String message, String help, Span wrong, String repair) {
    report.accept(Problem.warning(place.span(), code, message, help).withFix(wrong, repair));
  }

  protected final void error(SyntaxNode place, String code, String message, @Nullable String help) {
    report.accept(Problem.error(place.span(), code, message, help));
  }
}
