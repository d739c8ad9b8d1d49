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
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a script for mawk that only mawk itself can be trusted to run. */
public final class MawkGaps {
  /** Its first choice passes over escapes, so that an escaped brace is no interval. */
  private static final Pattern INTERVAL = Pattern.compile("\\\\.|(\\{(?:\\d+,?\\d*|,\\d+)\\})");

  /** Its first choice passes over the conversions that mean the same to us. */
  private static final Pattern ODD_CONVERSION =
      Pattern.compile(
          "%%|%[-+ #0']*(?:\\*|\\d*)(?:\\.(?:\\*|\\d*))?[diouxXeEfgG]"
              + "|%[-+ #0]*(?:\\*|\\d*)(?:c|(?:\\.(?:\\*|\\d+))?s)"
              + "|(%[^%\\s]{0,4})");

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
    Set<String> functions = new HashSet<>();
    for (FunctionDefinition function : parsed.script().functions()) {
      functions.add(function.name().text());
    }
    for (SyntaxNode node : Tree.nodes(parsed.script().parts())) {
      if (node instanceof Expression.Call call && !functions.contains(call.function().text())) {
        gaps.refuse(
            call.function().span(), "mawk has no function '" + call.function().text() + "'");
      }
      gaps.check(node);
    }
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

  private void check(SyntaxNode node) {
    if (node instanceof FunctionDefinition function) {
      for (Name each : Tree.join(List.of(function.name()), function.parameters())) {
        name(each.text(), each.span());
      }
    } else if (node instanceof Rule rule) {
      printsToOutput |= rule.action() == null;
    } else if (node instanceof Statement.Print print) {
      printsToOutput |= print.destination() == null;
      printsToCommand |=
          print.destination() != null && print.destination().kind() == Redirect.Kind.PIPE;
      format(print.formatted() ? print.arguments() : List.of());
    } else if (node instanceof Expression.Variable variable) {
      name(variable.name(), variable.span());
    } else if (node instanceof Expression.RegexLiteral regex) {
      refuseFirst(INTERVAL, regex.pattern(), regex, " repeats only in some versions of mawk");
    } else if (node instanceof Expression.StringLiteral string) {
      refuseFirst(INTERVAL, string.value(), string, " repeats only in some versions of mawk");
    } else if (node instanceof Expression.BuiltinCall call) {
      builtin(call);
    } else if (node instanceof Expression.Getline getline) {
      command(getline.source());
    }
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

  private void format(List<Expression> arguments) {
    if (!arguments.isEmpty() && arguments.get(0) instanceof Expression.StringLiteral format) {
      refuseFirst(
          ODD_CONVERSION, format.value(), format, " in a format means something else to mawk");
    }
  }

  /** Refuses the first text in a literal that the pattern's group matches. */
  private void refuseFirst(Pattern pattern, Str text, Expression literal, String reason) {
    for (Matcher matcher = pattern.matcher(text.toString()); matcher.find(); ) {
      if (matcher.group(1) != null) {
        refuse(literal.span(), Excerpt.quote(matcher.group(1)) + reason);
        return;
      }
    }
  }

  private void refuse(Span span, String reason) {
    problems.add(Problem.error(span, ErrorCodes.UNSUPPORTED, reason, "run this script with mawk"));
  }
}
