package io.mrawk.eval.build;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.builtin.BitOperation;
import io.mrawk.eval.builtin.ExtensionCalls;
import io.mrawk.eval.builtin.Formatting;
import io.mrawk.eval.builtin.JsonCalls;
import io.mrawk.eval.builtin.RegexFunctions;
import io.mrawk.eval.builtin.Sorting;
import io.mrawk.eval.builtin.Splitting;
import io.mrawk.eval.builtin.StreamFunctions;
import io.mrawk.eval.builtin.StringFunctions;
import io.mrawk.eval.builtin.TimeFunctions;
import io.mrawk.eval.builtin.TypeFunctions;
import io.mrawk.eval.expression.Arithmetic;
import io.mrawk.eval.expression.Constants;
import io.mrawk.eval.expression.Field;
import io.mrawk.eval.expression.Pattern;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.expression.Places;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NodeSequences;
import io.mrawk.function.Builtin;
import io.mrawk.runtime.Substitution;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the node for a call of a built-in function. */
public final class BuiltinBuilder {
  private final Builtin function;
  private final List<Expr> arguments;
  private final Span span;
  private final Optimization optimization;

  public BuiltinBuilder(
      Builtin function, List<Expr> arguments, Span span, Optimization optimization) {
    this.function = function;
    this.arguments = arguments;
    this.span = span;
    this.optimization = optimization;
  }

  public Expr build() {
    String objection = function.objectionTo(arguments.size());
    if (objection != null) {
      return new Places.Refused(objection, span);
    }
    return switch (function) {
      case COS, EXP, INT, LOG, SIN, SQRT -> new Arithmetic.Unary(function, at(0));
      case ATAN2 -> new Arithmetic.ArcTangent(at(0), at(1));
      case RAND -> new Arithmetic.Rand();
      case SRAND -> new Arithmetic.Seed(orElse(0, new TimeFunctions.Now()));
      case STRTONUM -> new Arithmetic.ParseWithRadix(at(0));
      case AND, OR, XOR, LSHIFT, RSHIFT, COMPL -> bitOperation();
      case LENGTH -> length(orElse(0, Places.field(0)));
      case SUBSTR -> new StringFunctions.Substring(at(0), at(1), optional(2));
      case INDEX -> new StringFunctions.Index(at(0), at(1));
      case TOLOWER, TOUPPER -> new StringFunctions.Recase(function == Builtin.TOUPPER, at(0));
      case SPRINTF -> Formatting.of(arguments, optimization);
      case SPLIT -> new Splitting.Split(at(0), array(1), splitMethod(), optionalArray(3), false);
      case PATSPLIT ->
          new Splitting.Split(at(0), array(1), contentMethod(), optionalArray(3), true);
      case MATCH -> new RegexFunctions.Match(at(0), Pattern.of(at(1)), optionalArray(2));
      case SUB, GSUB -> substitute(orElse(2, Places.field(0)));
      case GENSUB ->
          new RegexFunctions.Gensub(Pattern.of(at(0)), at(1), at(2), orElse(3, Places.field(0)));
      case CLOSE -> new StreamFunctions.Close(at(0), optional(1));
      case FFLUSH -> new StreamFunctions.Flush(orElse(0, Constants.Text.of(Str.EMPTY)));
      case SYSTEM -> new StreamFunctions.Shell(at(0));
      case ASORT, ASORTI ->
          new Sorting.Sort(function == Builtin.ASORTI, array(0), optionalArray(1), optional(2));
      case SYSTIME -> new TimeFunctions.Now();
      case STRFTIME ->
          new TimeFunctions.FormatTime(
              optional(0), orElse(1, new TimeFunctions.Now()), optional(2));
      case MKTIME -> new TimeFunctions.ParseTime(at(0), optional(1));
      case FROM_ISO8601 -> new TimeFunctions.ParseIsoTime(at(0), optional(1));
      case TYPEOF -> new TypeFunctions.TypeOf(at(0), at(0) instanceof Field, optionalArray(1));
      case ISARRAY -> new TypeFunctions.IsArray(at(0));
      case MKBOOL -> new TypeFunctions.MakeBoolean(at(0));
      case BINDTEXTDOMAIN, DCGETTEXT, DCNGETTEXT ->
          new TypeFunctions.Translate(function, arguments);
      case CHDIR,
          STAT,
          FNMATCH,
          BEGIN_EDIT,
          END_EDIT,
          INTDIV,
          CHR,
          ORD,
          READFILE,
          GETTIMEOFDAY,
          SLEEP ->
          new ExtensionCalls.Call(function, arguments);
      case TO_JSON -> new JsonCalls.ToJson(at(0));
      case FROM_JSON -> new JsonCalls.FromJson(at(0), array(1));
      case JSON_TYPE -> new JsonCalls.TypeOf(optional(0));
      case HAS_COLUMN -> new TypeFunctions.HasColumn(at(0));
      case JSON_VALID -> new JsonCalls.IsValid(at(0));
    };
  }

  private Expr bitOperation() {
    Expr result = new BitOperation(function, at(0), optional(1));
    for (int i = 2; i < arguments.size(); i++) {
      result = new BitOperation(function, result, at(i));
    }
    return result;
  }

  private static Expr length(Expr operand) {
    return operand instanceof Place && !(operand instanceof Field)
        ? new StringFunctions.Size(operand)
        : new StringFunctions.Length(operand);
  }

  private Splitting.Method splitMethod() {
    Expr separator = optional(2);
    if (separator == null) {
      return new Splitting.AsRecords();
    }
    if (!(Pattern.of(separator) instanceof Pattern.Literal literal)) {
      return new Splitting.BySeparator(separator);
    }
    return literal.text().isEmpty()
        ? new Splitting.BySeparator(Constants.Text.of(Str.EMPTY))
        : new Splitting.ByRegex(literal);
  }

  private Splitting.Method contentMethod() {
    return new Splitting.ByContent(
        Pattern.of(orElse(2, Places.absolute(SpecialVariable.FPAT.slot(), span))));
  }

  private Expr substitute(Expr subject) {
    int which = function == Builtin.SUB ? 1 : Substitution.EVERY_MATCH;
    return subject instanceof Place target
        ? new RegexFunctions.Substitute(
            which, Pattern.of(at(0)), at(1), Constants.Text.of(Str.EMPTY), target)
        : new RegexFunctions.Substitute(which, Pattern.of(at(0)), at(1), subject, null);
  }

  private Expr at(int index) {
    return arguments.get(index);
  }

  private @Nullable Expr optional(int index) {
    return NodeSequences.optional(arguments, index);
  }

  private Expr orElse(int index, Expr fallback) {
    return index < arguments.size() ? at(index) : fallback;
  }

  private Place array(int index) {
    return at(index) instanceof Place place && !(place instanceof Field)
        ? place
        : new Places.Refused(
            "argument " + (index + 1) + " of " + function.word() + " must be an array", span);
  }

  private @Nullable Place optionalArray(int index) {
    return index < arguments.size() ? array(index) : null;
  }
}
