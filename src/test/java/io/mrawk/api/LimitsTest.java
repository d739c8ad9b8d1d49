package io.mrawk.api;

import static io.mrawk.api.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.AwkException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
  private static String begin(String statements) {
    return "BEGIN { " + statements + " }";
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments("size limit of 16 MB", "#".repeat((16 << 20) + 1)),
        arguments("nesting limit of 1000", begin("x = " + "(".repeat(100_000) + "1")),
        arguments("nesting limit of 1000", begin("if (1) ".repeat(1001) + "x")),
        arguments("limit of 10000 terms", begin("x = 1" + " + x".repeat(10_001))),
        arguments("limit of 200000 calls", "function f() { f() }" + begin("f()")),
        arguments("limit of 1,000,000 bytes", begin("x ~ sprintf(\"%1000001s\", \"\")")),
        arguments("limit of 250", "/" + "(".repeat(251) + "a" + ")".repeat(251) + "/"),
        arguments("limit of 1,000,000 items", "/(a{2000}){2000}/"),
        arguments("limit of 32,767", "/a{32768}/"),
        arguments(
            "limit of 4,000,000",
            begin("match(sprintf(\"%99s\", 1), /" + "( ?)".repeat(3000) + "/, m)")),
        arguments("limit of 100000000 fields", begin("$100000001 = 1")),
        arguments("limit of 100000000 fields", begin("NF = 1e18")),
        arguments("width is larger than the limit", begin("printf \"%100000001d\", 1")),
        arguments("precision is larger than the limit", begin("printf \"%.*f\", 1e9, 1")),
        arguments("strftime width is larger", begin("strftime(\"%100000001Y\")")),
        arguments("formats that take one number", begin("CONVFMT = \"%d%d\"; x = 0.5 \"\"")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void refusals(String limit, String script) {
    AwkException refusal = assertThrows(AwkException.class, () -> run(script).execute());
    assertThat(refusal.diagnostic().message()).contains(limit);
    assertThat(refusal.diagnostic().line()).isEqualTo(1);
  }
}
