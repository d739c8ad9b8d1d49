package io.mrawk.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Scripts;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** gawk refuses and accepts the same scripts. */
class ResolverTest {
  private static Resolution resolve(String script) {
    Parsed parsed = Scripts.parse(script, false);
    assertThat(parsed.problems()).isEmpty();
    return Resolver.resolve(parsed.script());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          function f() {} function f() {}   => function 'f' is defined twice
          function NR() {}                  => 'NR' is a built-in variable
          function f(a, a) {}               => parameter 'a' is listed twice
          function f(f) {}                  => has its function's name
          function f(RT) {}                 => 'RT' cannot be a parameter
          function f() {} { f = 1 }         => 'f' is a function, but is used as a variable
          { x = 1; x(1) }                   => 'x' is a variable, but is called
          function f(g) { g(1) }            => 'g' is a variable, but is called
          { @NR() }                         => 'NR' cannot be called
          { break }                         => 'break' is outside any loop
          { switch (a) { case 1: continue } } => 'continue' is outside any loop
          { return }                        => 'return' is outside any function
          BEGIN { next }                    => 'next' cannot be used in BEGIN
          ENDFILE { nextfile }              => 'nextfile' cannot be used in ENDFILE
          BEGINFILE { getline a }           => cannot read the main input in BEGINFILE
          { delete SYMTAB["a"] }            => nothing can be deleted from SYMTAB
          { length(1, 2) }                  => 'length' takes 0 or 1 arguments, but is given 2
          { int() }                         => 'int' takes 1 argument, but is given 0
          { index(a, /b/) }                 => 'index' looks for a string
          { sub(/a/, "b", (c)) }            => 'sub' cannot change '(c)'
          { switch (a) { case 1: case "1": } } => repeats an earlier label
          { switch (a) { default: default: } } => repeats an earlier label
          { a % -0 }                        => division by zero
          /a(/                              => bad regular expression
          """)
  void refuses(String script, String message) {
    assertThat(resolve(script).problems())
        .map(Problem::message)
        .singleElement()
        .asString()
        .contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ unknown(1) }",
        "function f() {} { f(1) }",
        "function f(g) { next } function g() {}",
        "{ a = 1; a[1] = 1 }",
        "{ a / (0); a /= 0 }",
        "{ sub(/a/, \"b\", \"c\"); sprintf(); and(1) }",
        "{ while (a) switch (a) { case /a/: case /a/: continue; default: break } }",
        "BEGINFILE { getline a < \"f\"; nextfile }"
      })
  void leavesToRunTime(String script) {
    assertThat(resolve(script).problems()).isEmpty();
  }

  @Test
  void numbersGlobalsAfterTheSpecialVariables() {
    Resolution names = resolve("function f(p) { return p b } function g() {} { a = NF a }");
    int specials = SpecialVariable.values().length;
    assertThat(names.globals()).startsWith("NR", "FNR").endsWith("a", "b").hasSize(specials + 2);
    assertThat(Stream.of("b", "p", "f").map(names::globalSlot))
        .containsExactly(specials + 1, -1, -1);

    assertThat(Stream.of(SpecialVariable.values()).filter(names::mentions))
        .containsExactly(SpecialVariable.NF);
  }

  @Test
  void aDeepStackPassesOnWhatItsWorkThrows() {
    assertThatThrownBy(() -> DeepStack.call(() -> Integer.parseInt("x")))
        .isInstanceOf(NumberFormatException.class);
  }
}
