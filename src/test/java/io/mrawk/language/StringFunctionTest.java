package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The built-in functions on strings. */
class StringFunctionTest {
  static Stream<Case> measuring() {
    return Stream.of(
        awk(
                "index under IGNORECASE finds a match that lies far in, or across any length",
                "BEGIN { IGNORECASE = 1; for (n = 126; n < 600; n += 128) { s = sprintf(\"%*sÉAb é\", n, \"é\"); printf \"%d %d \", index(s, \"éaB\") - n, index(s, \"z\") } }")
            .prints("1 0 1 0 1 0 1 0 "),
        awk(
                "sub with no replacement takes a match from the start, the middle or the end, and leaves a string",
                "{ a = b = c = d = $0; print sub(/1/, \"\", a) sub(/2/, \"\", b) sub(/0/, \"\", c) sub(/x*/, \"\", d) sub(/x/, \"\"), a, b, c, d, (c < 5) }")
            .input("120\n")
            .prints("11110 20 10 12 120 1\n"),
        awk("length counts characters", "{ print length, length(), length($1), length(12.50) }")
            .input("añb c\n")
            .prints("5 5 3 4\n"),
        awk("or bytes in the C locale", "{ print length, index($0, \"b\"), substr($0, 4) }")
            .environment("LC_ALL", "C")
            .input("añb\n")
            .prints("4 4 b\n"),
        awk("or bytes with -b", "{ print length }").options("-b").input("añb\n").prints("4\n"),
        awk(
                "substr truncates, and clamps to the string",
                """
            BEGIN { s = "hello"; print substr(s, 2.9, 2.9), substr(s, 0, 2), substr(s, 4, 1e30), substr(s, 9) substr(s, 2, -1) "|" }
            """)
            .prints("el he lo |\n"),
        awk(
                "substr walks a long string either way",
                """
            BEGIN {
              for (i = 0; i < 60; i++) s = s "aé漢"
              for (i = 1; i <= length(s); i++) forward = forward substr(s, i, 1)
              for (i = length(s); i > 0; i--) backward = substr(s, i, 1) backward
              print forward == s, backward == s
            }
            """)
            .prints("1 1\n"),
        awk(
                "index counts characters",
                """
            BEGIN { print index("éab", "b"), index("ab", "c"), index("aab", "ab") }
            """)
            .prints("3 0 2\n"),
        awk("case changes beyond ASCII", "BEGIN { print toupper(\"aé1\"), tolower(\"AÉ1\") }")
            .prints("AÉ1 aé1\n"));
  }

  static Stream<Case> splitting() {
    return Stream.of(
        awk(
                "split empties its array, and makes numeric strings",
                "BEGIN { a[9]; print split(\"10 9\", a), (9 in a), (a[1] > a[2]) }")
            .prints("2 0 1\n"),
        awk(
                "split follows FS unless told otherwise",
                """
            BEGIN { FS = ","; print split("a,b c", a), split("a.b", a, "."), split("a.b", a, /./) }
            """)
            .prints("2 2 4\n"),
        awk(
                "split may read from its own array",
                "BEGIN { a[1] = \"x y\"; split(a[1], a); print a[2] }")
            .prints("y\n"),
        awk(
                "split keeps the separators",
                """
            BEGIN { split(" a  b", a, " ", s); print length(s[0]), length(s[1]), (2 in s) }
            """)
            .prints("1 2 0\n"),
        awk(
                "patsplit takes what matches",
                "BEGIN { print patsplit(\"1ab22c\", a, /[a-z]+/, s), a[1], a[2], s[0], s[1] }")
            .prints("2 ab c 1 22\n"),
        awk("split needs an array", "BEGIN { x = 1; split(\"a\", x) }").fails("'x' is a scalar"));
  }

  static Stream<Case> matching() {
    return Stream.of(
        awk(
                "match is leftmost-longest",
                """
            BEGIN { print match("éabcd", /ab|abc/), RSTART, RLENGTH; print match("a", /z/), RLENGTH }
            """)
            .prints("2 2 3\n0 -1\n"),
        awk(
                "match fills an array with groups",
                """
            BEGIN { match("k=12", /(.)=(x)?([0-9]+)/, m); print m[0], m[1], (2 in m), m[3, "start"], m[3, "length"] }
            """)
            .prints("k=12 k 0 3 2\n"),
        awk(
                "an empty match counts, but not straight after another",
                "BEGIN { s = \"aébc\"; gsub(/b*/, \"-\", s); print s }")
            .prints("-a-é-c-\n")
            .unlikeGawk(),
        awk(
                "an anchor holds only at the start",
                "BEGIN { s = \"aaa\"; print gsub(/^a/, \"b\", s), s }")
            .prints("1 baa\n"),
        awk(
                "backslashes pair only before an ampersand",
                """
            BEGIN { s = "a"; sub(/a/, "\\\\\\\\&|\\\\\\\\\\\\&|\\\\q|\\\\\\\\", s); print s }
            """)
            .prints("\\a|\\&|\\q|\\\\\n"),
        awk(
                "sub works out its target once",
                "BEGIN { a[0] = \"x\"; sub(/x/, \"y\", a[i++]); print a[0], i }")
            .prints("y 1\n"),
        awk(
                "gensub picks a match and uses groups",
                """
            { print gensub(/(.)(b)/, "\\\\2\\\\1", 2), gensub(/b/, "<\\\\0>", "g"), $0 }
            """)
            .input("abcb\n")
            .prints("abbc a<b>c<b> abcb\n"),
        awk(
                "a string is a regex where one is wanted",
                "BEGIN { r = \"a\\\\.b\"; print \"a.b\" ~ r, \"axb\" ~ r }")
            .prints("1 0\n"),
        awk("a bad computed regex is shown", "BEGIN { r = \"a(\"; print \"a\" ~ r }")
            .fails("bad regex /a(/"));
  }

  static Stream<Case> replacing() {
    return Stream.of(
        awk(
                "sub replaces the first match and gsub all",
                "{ print sub(/a/, \"[&]\"), $0; print gsub(/a/, \"\\\\&\"), $0 }")
            .input("aba\n")
            .prints("1 [a]ba\n2 [&]b&\n"),
        awk(
                "gsub of one character sees all of a long field and nothing beyond it",
                "{ print gsub(/,/, \"é;\", $2), $0; print gsub(/x/, \"\", $2) }")
            .input(", " + ",ab,,".repeat(20) + " ,x\n")
            .prints("60 , " + "é;abé;é;".repeat(20) + " ,x\n0\n"),
        awk(
                "gsub of a class replaces each member, or each run, across a long field",
                """
            { s = $2; print gsub(/[,;]+/, "-", s), s; s = $2; print gsub(/[^a-z]/, "", s), s }
            """)
            .input(", " + ",;ab,,,".repeat(20) + " ,x\n, ;é,,b ,\n")
            .prints("21 " + "-ab".repeat(20) + "-\n100 " + "ab".repeat(20) + "\n2 -é-b\n4 b\n"));
  }

  static Stream<Case> formatting() {
    return Stream.of(
        awk(
                "printf converts each value",
                """
            BEGIN { printf "%d|%5.1f|%-3s|%c%c|%x|%e|%%\\n", "3.9x", 2.25, "é", 65, "BC", 255, 1234.5 }
            """)
            .prints("3|  2.2|é  |AB|ff|1.234500e+03|%\n"),
        awk(
                "a star takes a width from the values",
                "BEGIN { printf \"[%*d|%.*s]\", -3, 1, 2, \"abc\" }")
            .prints("[1  |ab]"),
        awk("a format may be computed", "{ printf $1 \"\\n\", $2 }")
            .input("%03d 7\n%.2f 2.5\n")
            .prints("007\n2.50\n"),
        awk(
                "%s uses CONVFMT, in print too",
                "BEGIN { CONVFMT = \"%.2g\"; OFMT = \"%.4g\"; print sprintf(\"%s\", 3.14159) }")
            .prints("3.1\n"),
        awk("surplus values are ignored", "BEGIN { printf \"%s\", \"a\", x++; print x }")
            .prints("a1\n"),
        awk("too few values is an error that prints nothing", "BEGIN { printf \"a%s%s\", 1 }")
            .fails("needs 2 values, but is given 1"),
        awk("printf needs a format", "BEGIN { printf }").fails("printf needs a format"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"measuring", "splitting", "matching", "replacing", "formatting"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
