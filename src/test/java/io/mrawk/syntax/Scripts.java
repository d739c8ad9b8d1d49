package io.mrawk.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.analysis.DeepStack;
import io.mrawk.syntax.parser.ScriptParser;
import io.mrawk.text.Language;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Parses scripts for tests. In a table's cell, a pilcrow stands for a newline. */
public final class Scripts {
  public static final Includes NO_INCLUDES =
      name -> {
        throw new IOException("no such file");
      };

  private Scripts() {}

  public static SourceFile source(String text) {
    return new SourceFile("t.awk", text.replace('¶', '\n').getBytes(UTF_8));
  }

  public static Parsed parse(String text, boolean posix) {
    return DeepStack.call(
        () ->
            ScriptParser.parse(
                List.of(source(text)), NO_INCLUDES, posix ? Language.POSIX : Language.GAWK));
  }

  static Script valid(String text, boolean posix) {
    Parsed parsed = parse(text, posix);
    assertThat(parsed.problems()).map(Problem::render).isEmpty();
    return parsed.script();
  }

  /** The tree on one line, as {@code (Parent(Child)(Child))}, without the author's parentheses. */
  static String outline(Script script) {
    StringBuilder out = new StringBuilder();
    Deque<String> open = new ArrayDeque<>();
    for (String line : SyntaxPrinter.dump(script).lines().toList()) {
      int depth = (line.length() - line.stripLeading().length()) / 2;
      while (open.size() > depth) {
        out.append(open.pop());
      }
      boolean group = line.strip().equals("Group");
      out.append(group ? "" : "(" + line.strip());
      open.push(group ? "" : ")");
    }
    return out + String.join("", open);
  }
}
