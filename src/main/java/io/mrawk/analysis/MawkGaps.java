package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a script for mawk that only mawk itself can be trusted to run. */
public final class MawkGaps extends TreeWalker {
  /** Its first choice passes over escapes, so that an escaped brace is no interval. */
  private static final Pattern INTERVAL = Pattern.compile("\\\\.|(\\{(?:\\d+,?\\d*|,\\d+)\\})");

  /** Its first choice passes over the conversions that mean the same to us. */
  private static final Pattern ODD_CONVERSION =
      Pattern.compile(
          "%%|%[-+ #0']*(?:\\*|\\d*)(?:\\.(?:\\*|\\d*))?[diouxXeEfgG]"
              + "|%[-+ #0]*(?:\\*|\\d*)(?:c|(?:\\.(?:\\*|\\d+))?s)"
              + "|(%[^%\\s]{0,4})");

  private final Set<String> functions = new HashSet<>();
  private final List<Problem> problems = new ArrayList<>();
  private @Nullable Span seed;
  private @Nullable Span close;
  private boolean drawsNumbers;
  private boolean printsToCommand;
  private boolean printsToOutput;

  private MawkGaps() {}

  /** Each problem is one of those that make a job fork. */
  public static List<Problem> in(Parsed parsed) {
    MawkGaps gaps = new MawkGaps();
    for (Parsed.Extension extension : parsed.extensions()) {
      gaps.refuse(extension.span(), "mawk lacks " + extension.phrase());
    }
    for (FunctionDefinition function : parsed.script().functions()) {
      gaps.functions.add(function.name().text());
    }
    gaps.walk(parsed.script());
    if (gaps.seed != null && gaps.drawsNumbers) {
      gaps.refuse(gaps.seed, "a seed gives other numbers in mawk");
    }
    if (gaps.close != null && gaps.printsToCommand && gaps.printsToOutput) {
      gaps.refuse(gaps.close, "mawk's buffers decide where a command's output falls among its own");
    }
    return gaps.problems;
  }

  /** An error by gawk's rules, such as a constant division by zero, need be none by mawk's. */
  public static List<Problem> leftToMawk(List<Problem> errors) {
    MawkGaps gaps = new MawkGaps();
    for (Problem error : errors) {
      gaps.refuse(error.span(), "only mawk can judge this: " + error.message());
    }
    return gaps.problems;
  }

  @Override
  public void walk(FunctionDefinition function) {
    name(function.name().text(), function.name().span());
    for (Name parameter : function.parameters()) {
      name(parameter.text(), parameter.span());
    }
    super.walk(function);
  }

  @Override
  public void walk(Rule rule) {
    printsToOutput |= rule.action() == null;
    super.walk(rule);
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.Print print) {
      Redirect destination = print.destination();
      printsToOutput |= destination == null;
      printsToCommand |= destination != null && destination.kind() == Redirect.Kind.PIPE;
      if (print.formatted()) {
        format(print.arguments());
      }
    }
    super.walk(statement);
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Variable variable) {
      name(variable.name(), variable.span());
    } else if (expression instanceof Expression.RegexLiteral regex) {
      interval(regex.pattern().toString(), regex.span());
    } else if (expression instanceof Expression.StringLiteral string) {
      interval(string.value().toString(), string.span());
    } else if (expression instanceof Expression.BuiltinCall call) {
      builtin(call);
    } else if (expression instanceof Expression.Getline getline) {
      command(getline.source());
    } else if (expression instanceof Expression.Call call
        && !functions.contains(call.function().text())) {
      refuse(call.function().span(), "mawk has no function '" + call.function().text() + "'");
    }
    super.walk(expression);
  }

  private void builtin(Expression.BuiltinCall call) {
    boolean hasArguments = !call.arguments().isEmpty();
    switch (call.function()) {
      case RAND -> drawsNumbers = true;
      case SRAND -> seed = hasArguments ? call.span() : seed;
      case CLOSE -> close = call.span();
      case SPRINTF -> format(call.arguments());
      default -> {}
    }
    if (call.function() == Builtin.STRFTIME && !hasArguments) {
      refuse(call.span(), "'strftime' has another default format in mawk");
    }
  }

  private void command(@Nullable Redirect source) {
    if (source != null
        && source.kind() == Redirect.Kind.PIPE
        && source.name() instanceof Expression.Concatenation command) {
      refuse(command.span(), "mawk runs only the last part of a command with no parentheses");
    }
  }

  private void name(String name, Span span) {
    SpecialVariable special = SpecialVariable.named(name);
    if (special != null && !special.isPosix()) {
      refuse(span, "'" + name + "' is an ordinary name in mawk");
    }
  }

  private void interval(String text, Span span) {
    String found = first(INTERVAL, text);
    if (found != null) {
      refuse(span, Excerpt.quote(found) + " repeats only in some versions of mawk");
    }
  }

  private void format(List<Expression> arguments) {
    if (!arguments.isEmpty() && arguments.get(0) instanceof Expression.StringLiteral format) {
      String found = first(ODD_CONVERSION, format.value().toString());
      if (found != null) {
        refuse(format.span(), Excerpt.quote(found) + " in a format means something else to mawk");
      }
    }
  }

  /** The first text that the pattern's group matches. */
  private static @Nullable String first(Pattern pattern, String text) {
    for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
      if (matcher.group(1) != null) {
        return matcher.group(1);
      }
    }
    return null;
  }

  private void refuse(Span span, String reason) {
    problems.add(Problem.error(span, ErrorCodes.UNSUPPORTED, reason, "run this script with mawk"));
  }
}
