package io.mrawk.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.syntax.parser.ScriptParser;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ParserLimitsTest {
  private static Named<String> nested(String open, String core, String close, int times) {
    return Named.of(
        open + core + close + " x " + times,
        "{" + open.repeat(times) + core + close.repeat(times) + "}");
  }

  private static Stream<Named<String>> nestings(int depth) {
    return Stream.of(
        nested("(", "a", ")", depth),
        nested("f(", "a", ")", depth),
        nested("a[", "1", "]", depth),
        nested("!", "a", "", depth),
        nested("$", "a", "", depth),
        nested("a = ", "a", "", depth),
        nested("a ^ ", "a", "", depth),
        nested("a ? b : ", "c", "", depth),
        nested("", "a", " ~ a", depth),
        nested("", "a", "[1]", depth),
        nested("", "a", " | getline", depth),
        nested("{", "a", "}", depth),
        nested("if (a) {", "a", "}", depth),
        nested("while (a) ", "a", "", depth));
  }

  static Stream<Named<String>> accepts() {
    return Stream.concat(
        nestings(990),
        Stream.of(
            nested("", "a", " + a", 9_999),
            nested("", "a", " && a", 20_000),
            nested("", "a", " \"b\"", 20_000),
            nested("if (a) b; else ", "c", "", 20_000),
            nested("a[$1] += b * 2\n", "", "", 20_000)));
  }

  @ParameterizedTest
  @MethodSource
  void accepts(String script) {
    assertThat(Scripts.parse(script, false).problems()).isEmpty();
  }

  static Stream<Named<String>> refuses() {
    return Stream.of(
            nestings(1_010),
            nestings(30_000),
            Stream.of(
                nested("", "a", " + a", 10_010), nested(" ", "", "", ScriptParser.MOST_BYTES)))
        .flatMap(Function.identity());
  }

  @ParameterizedTest
  @MethodSource
  void refuses(String script) {
    assertThat(Scripts.parse(script, false).problems())
        .map(Problem::code)
        .containsExactly(ErrorCodes.LIMIT);
  }
}
