package io.mrawk.job;

import io.mrawk.AwkArguments;
import io.mrawk.ScriptLoader;
import io.mrawk.Source;
import io.mrawk.analysis.DeepStack;
import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.ScriptParser;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.TreeWalker;
import io.mrawk.text.Language;
import java.util.List;
import java.util.Set;

/**
 * Finds out who may read a script's standard input. The commands of a forked awk inherit it, as in
 * {@code BEGIN { while ("sort" | getline) ... }}, and those of a script in the JVM cannot.
 */
public final class InputReaders extends TreeWalker {
  private static final Set<String> STANDARD_INPUT = Set.of("-", "/dev/stdin");

  private boolean script;
  private boolean commands;

  private InputReaders() {}

  /** Whether the script, which must compile, never reads its input but runs a command that may. */
  public static boolean areOnlyCommands(AwkArguments arguments, ScriptLoader loader) {
    List<SourceFile> sources = arguments.sources(loader).stream().map(InputReaders::file).toList();
    Includes includes = name -> file(loader.load(name));
    return DeepStack.call(
        () -> {
          Parsed parsed =
              arguments.isMawk()
                  ? ScriptParser.parse(sources, includes, Language.MAWK)
                  : ScriptParser.parse(sources, includes, arguments.isPosix());
          InputReaders readers = new InputReaders();
          readers.walk(parsed.script());
          return readers.commands && !readers.script;
        });
  }

  @Override
  public void walk(Rule rule) {
    script |= rule.kind() != Rule.Kind.BEGIN;
    super.walk(rule);
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Getline getline) {
      Redirect source = getline.source();
      script |= source == null || namesStandardInput(source.name());
      commands |= source != null && source.kind() == Redirect.Kind.PIPE;
    }
    commands |=
        expression instanceof Expression.BuiltinCall call && call.function() == Builtin.SYSTEM;
    super.walk(expression);
  }

  private static boolean namesStandardInput(Expression name) {
    return name instanceof Expression.StringLiteral text
        && STANDARD_INPUT.contains(text.value().toString());
  }

  private static SourceFile file(Source source) {
    return new SourceFile(source.name(), source.bytes());
  }
}
