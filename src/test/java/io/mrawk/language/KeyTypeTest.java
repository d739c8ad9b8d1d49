package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** When the key of a loop over an array compares as a number. */
class KeyTypeTest {
  /** Counts the keys that are at least 9, of which "10" is one only as a number. */
  private static Case counting(String rule, String filling, String input, int count) {
    return awk(rule, filling + " END { for (k in a) n += k >= 9; print n + 0 }")
        .input(input.replace(' ', '\n'))
        .prints(count + "\n");
  }

  private static Case withKeys(String rule, String statements) {
    return awk(rule, "BEGIN { a[8]; a[9]; a[10]; a[23]; " + statements + " }");
  }

  static Stream<Case> origins() {
    return Stream.of(
        counting("integers from input are numbers", "{ a[$1] }", "8 9 10 23", 3),
        counting("so are integers that were text", "{ a[$1 \"\"] }", "8 9 10 23", 3),
        counting("and sparse ones", "{ a[$1] }", "1000000 10 8", 2),
        counting("a negative first key changes nothing", "{ a[$1 + 0] }", "-1 10", 1),
        counting("nor does text after the first key", "{ a[$1 \"\"] }", "10 ! 11", 2),
        counting("after a first key of text they are text", "{ a[$1 \"\"] }", "! 10 11", 0),
        counting("unless they are from input", "{ a[$1] }", "! 10 11", 2),
        counting("a first key past 32 bits counts as text", "{ a[$1] }", "10000000000 10 10.5", 2),
        counting("an emptied array starts afresh", "{ delete a; a[$1 \"\"] }", "! 10", 1),
        counting("past 32 bits they are text", "{ a[$1] }", "1 2147483647 2147483648", 1),
        counting("fractions from input are numbers", "{ a[$1] }", "8.5 10.5 1e2", 2),
        counting("so are padded numbers", "{ a[$0] }", "08 09 010", 2),
        counting("by way of a variable too", "{ x = $1; a[x] }", "08 09 010", 2),
        counting("and of split", "{ split($1, p, \":\"); a[p[1]] }", "08:00 09:30 10:15", 2),
        counting("and of a computed field", "{ i = 0; a[$(++i)]; n += i - 1 }", "08 09 010", 2),
        counting("fractions that are computed are text", "{ a[$1 + 0] }", "8.5 10.5", 0),
        counting("so is what substr gives", "{ a[substr($1, 1)] }", "08 09 010", 0),
        counting("and a field that was assigned text", "{ $1 = $1 \"\"; a[$1] }", "10.5", 0),
        counting("a key keeps its first type", "BEGIN { a[\"010\"] } { a[$1] }", "010 011", 1),
        counting("until it is deleted", "{ a[\"!\"]; a[$1]; delete a[$1]; a[$1 \"\"] }", "010", 0),
        counting(
            "types outlast the array's growth",
            "{ a[$1] } END { for (i = 0; i < 999; i++) a[\"!\" i] }",
            "010 10.5",
            2),
        awk(
                "long ids stay apart",
                "{ a[$1] } END { for (k in a) for (j in a) n += k == j; print n }")
            .input("1234567890123456789\n1234567890123456788\n")
            .prints("2\n"),
        awk("negative keys", "BEGIN { a[-1]; a[-10]; for (k in a) if (k < -5) print k }")
            .prints("-10\n"));
  }

  static Stream<Case> uses() {
    return Stream.of(
        withKeys("a copy is a number", "for (k in a) { x = k; n += x > 9 } print n").prints("2\n"),
        withKeys("in an element too", "for (k in a) { b[1] = k; n += b[1] > 9 } print n")
            .prints("2\n"),
        withKeys(
                "and as an argument",
                "for (k in a) n += f(k); print n } function f(x) { return x > 9")
            .prints("2\n"),
        withKeys("against a field", "$0 = 9; for (k in a) n += k > $1; print n").prints("2\n"),
        withKeys("against a key", "for (k in a) { b[9]; for (j in b) n += k > j } print n")
            .prints("2\n"),
        withKeys("against a string it is text", "for (k in a) n += k < \"9\"; print n")
            .prints("3\n"),
        withKeys("a concatenation is text", "for (k in a) n += k \"\" < 9; print n").prints("3\n"),
        withKeys("asort takes copies as text", "for (k in a) b[k] = k; asort(b); print b[1]")
            .prints("10\n"),
        awk(
                "otherwise an integer key is a string",
                """
                BEGIN {
                  a[0]; b[65]
                  for (k in a) print (k == unset), !k, typeof(k)
                  for (k in b) printf "%c\\n", k
                }
                """)
            .prints("0 0 string\n6\n"),
        awk(
                "a key from input is a numeric string",
                "{ a[$1] } END { for (k in a) print typeof(k), !k }")
            .input("0.0\n")
            .prints("strnum 1\n"),
        withKeys("earlier uses change nothing", "for (k in a) { s = s k; n += k > 9 } print n")
            .prints("2\n")
            .unlikeGawk(),
        withKeys("nor do earlier comparisons", "for (k in a) if (k >= 9 && k <= 17) print k")
            .prints("9\n10\n")
            .unlikeGawk(),
        withKeys("so the largest key is found", "for (k in a) if (k > m) m = k; print m")
            .prints("23\n")
            .unlikeGawk());
  }

  static Stream<Case> sorting() {
    String count = "for (k in a) n += k > 9; print n + 0";
    return Stream.of(
        withKeys("keys in numeric order", "PROCINFO[\"sorted_in\"] = \"@ind_num_desc\"; " + count)
            .prints("2\n"),
        withKeys("keys in order of value", "PROCINFO[\"sorted_in\"] = \"@val_num_asc\"; " + count)
            .prints("2\n"),
        withKeys("keys in text order", "PROCINFO[\"sorted_in\"] = \"@ind_str_asc\"; " + count)
            .prints("0\n"),
        withKeys("asorti gives text", "asorti(a, b); print (b[1] > 9), b[1]").prints("0 10\n"),
        withKeys("or numbers", "asorti(a, b, \"@ind_num_desc\"); print (b[1] > 9), b[1]")
            .prints("1 23\n"),
        counting(
            "numeric strings stay so in any order",
            "BEGIN { PROCINFO[\"sorted_in\"] = \"@ind_str_asc\" } { a[$1] }",
            "08 010",
            1));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"origins", "uses", "sorting"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
