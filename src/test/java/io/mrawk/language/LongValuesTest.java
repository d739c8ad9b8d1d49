package io.mrawk.language;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Long values take other routes than short ones, and must give the same results. */
class LongValuesTest {
  private static final String LONG_REGEX =
      "function any(word, i, r) { for (i = 0; i < 99; i++) r = r word i \"$|\"; return r \"end\" } ";

  private static String joined(IntFunction<String> item) {
    return IntStream.rangeClosed(1, 200).mapToObj(item).collect(Collectors.joining(","));
  }

  static Stream<Case> cases() {
    return Stream.of(
        Case.awk(
                "a long regex follows its variable and IGNORECASE",
                LONG_REGEX
                    + """
                    BEGIN {
                      r = any("a"); print ("a7" ~ r), ("A7" ~ r), ("b7" ~ r)
                      IGNORECASE = 1; print ("A7" ~ r)
                      IGNORECASE = 0; r = any("b"); print ("a7" ~ r), ("B7" ~ r), ("b7" ~ r)
                    }
                    """)
            .prints("1 0 0\n1\n0 0 1\n"),
        Case.awk(
                "long strings compare in any case",
                """
                BEGIN {
                  IGNORECASE = 1
                  for (n = 0; n < 300; n++) {
                    less += (low "a") < (high "B"); same += low == high; longer += (low "a") > high
                    found += index("x", low); low = low "é"; high = high "É"
                  }
                  print less, same, longer, found
                }
                """)
            .prints("300 300 300 1\n"),
        Case.awk(
                "a long JSON array is read in any order",
                "{ print $\"t.200\", $\"t.65\", $\"t.3\", json_type(\"t.201\") }")
            .options("--jsonl")
            .input(
                "{\"t\":["
                    + joined(i -> "" + i)
                    + "]}\n{\"t\":[[1],"
                    + joined(i -> "" + i)
                    + "]}\n")
            .prints("200 65 3 missing\n199 64 2 number\n")
            .unlikeGawk(),
        Case.awk(
                "so is a wide object",
                "{ print $\"k200.v\", $\"k1.v\", $\"a.b.c\", json_type(\"k0\") }")
            .options("--jsonl")
            .input("{" + joined(i -> "\"k" + i + "\":{\"v\":" + i + "}") + ",\"a.b\":{\"c\":7}}\n")
            .prints("200 1 7 missing\n")
            .unlikeGawk(),
        Case.awk(
                "computed columns are listed as they are added",
                "{ for (i = 1; i < 4; i++) $(\"c\" i) = i; print $0, PROCINFO[\"columns\"][4] }")
            .options("--header")
            .input("a\nx\n")
            .prints("x 1 2 3 c3\n")
            .unlikeGawk());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void cases(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
