package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Operators, conversions and comparison. */
class ExpressionTest {
  static Stream<Case> arithmetic() {
    return Stream.of(
        awk("the four operations keep their precedence", "BEGIN { print 1 + 2 * 3 - 8 / 4 }")
            .prints("5\n"),
        awk(
                "a remainder takes the sign of the dividend",
                "BEGIN { print 7 % 3, -7 % 3, 7 % -3, 7.5 % 2, 2^60 % 1000 }")
            .prints("1 -1 1 1.5 976\n"),
        awk(
                "powers bind right, and tighter than a sign",
                "BEGIN { print 2^3^2, -2^2, 2^-2, 4^0.5, 2**3 }")
            .prints("512 -4 0.25 2 8\n"),
        awk(
                "each compound assignment works",
                "BEGIN { x = 5; x += 3; x -= 1; x *= 4; x /= 2; x %= 8; x ^= 2; print x }")
            .prints("36\n"),
        awk(
                "increments give the value from before or after",
                "BEGIN { print i++, i, ++i, i--, --i, a[1]++, ++a[1] }")
            .prints("0 1 2 2 0 0 2\n"),
        awk("the right side runs before a subscript", "BEGIN { i = 1; a[i++] = i++; print a[2] }")
            .prints("1\n"),
        awk(
                "a subscript in an update runs once",
                "BEGIN { a[i++] += 5; a[i++]++; print i, a[0], a[1] }")
            .prints("2 5 1\n"),
        awk("division by zero is an error", "BEGIN { print \"a\"; x = 1 / y }")
            .prints("a\n")
            .fails("division by zero"),
        awk("so is a remainder by zero", "BEGIN { x = 1; x %= y }").fails("division by zero"),
        awk(
                "the numeric functions agree with C",
                """
            BEGIN { print int(-3.7), sqrt(16), exp(1), log(10), sin(1), cos(1), atan2(1, 1) }
            """)
            .prints("-3 4 2.71828 2.30259 0.841471 0.540302 0.785398\n"),
        awk(
                "a seed repeats its sequence",
                "BEGIN { srand(7); x = rand(); print srand(7), x == rand(), (x >= 0 && x < 1) }")
            .prints("7 1 1\n"));
  }

  static Stream<Case> conversion() {
    return Stream.of(
        awk(
                "a string gives its numeric prefix",
                "BEGIN { print \"3x\" + 0, \" 1e2y\" + 0, \"x\" + 0, \"-.5\" + 0 }")
            .prints("3 100 0 -0.5\n"),
        awk(
                "a remainder is exact for any whole number",
                "BEGIN { print (2^62 + 2^10) % 1000, 2^63 % 1000, 2^62 % 2^63, 2^62 % -7, -2^62 % 7 }")
            .prints("928 808 4611686018427387904 4 -4\n"),
        awk("whole numbers print in full", "BEGIN { print 2^31, 2^53, 2^64, 1e6 }")
            .prints("2147483648 9007199254740992 18446744073709551616 1000000\n"),
        awk(
                "print uses OFMT and concatenation CONVFMT",
                """
            BEGIN { OFMT = "%.2f"; CONVFMT = "%.1f"; x = 3.14159; print x, x "", 17 "" }
            """)
            .prints("3.14 3.1 17\n"),
        awk(
                "print takes OFS and OFMT as its arguments leave them",
                """
            function id(x) { return x }
            BEGIN { print 1.25, id(2), OFS = "-"; print 1.25, id(OFMT = "%.0f") }
            """)
            .prints("1.25-2--\n1-%.0f\n"),
        awk("that holds for an operand that getline passes", "BEGIN { print 1, 2, getline }")
            .operands("OFS=-", "a")
            .file("a", "x\n")
            .prints("1-2-1\n"),
        awk(
                "print keeps each value while later arguments call functions",
                """
            function f(n) { $1 = x = "new"; if (n) print "inner", f(n - 1); return 0.5 }
            { x = "old"; print $1, x, f(1), $1, x }
            """)
            .input("a\n")
            .prints("inner 0.5\na old 0.5 new new\n"),
        awk(
                "a subscript uses CONVFMT",
                "BEGIN { CONVFMT = \"%.2f\"; a[0.126]; print (\"0.13\" in a) }")
            .prints("1\n"),
        awk(
                "a variable never assigned is 0 and empty",
                "BEGIN { print x + 0, \"[\" x \"]\", x == 0, x == \"\", length(x) }")
            .prints("0 [] 1 1 0\n"),
        awk("assignment passes on an unset value", "BEGIN { y = x; print y == 0, y == \"\" }")
            .prints("1 1\n"),
        awk(
                "a variable changes type as it is assigned",
                "BEGIN { for (i = 0; i < 4; i++) { x = i % 2 ? \"s\" i : i; print x, x + 1 } }")
            .prints("0 1\ns1 1\n2 3\ns3 1\n"));
  }

  static Stream<Case> comparison() {
    return Stream.of(
        awk("fields that look numeric compare as numbers", "{ print $1 == $2, ($1 < $2) }")
            .input("1e3 1000\n10 9\n10 9x\n")
            .prints("1 0\n0 0\n0 1\n"),
        awk(
                "a field compares alike on either side, and with its value from before the other side",
                "{ x = 9; print ($1 < x), ($1 <= x), (x < $1), (x >= $1), ($1 != x), $1 + 0; i = 1; print ($i < i++ + 9), ($1 > ($1 = 0)) }")
            .input("9 99\n10 0\n9x 0\n")
            .prints("0 1 0 1 0 9\n1 1\n0 0 1 0 1 10\n0 1\n0 0 1 0 1 9\n0 1\n"),
        awk(
                "a string constant forces a string comparison",
                "{ print $1 == \"1\", $1 \"\" == 1, $1 == 1 }")
            .input("1.0\n")
            .prints("0 0 1\n"),
        awk("being numeric survives assignment", "{ x = $1; a[1] = x; print (a[1] > 9) }")
            .input("10\n")
            .prints("1\n"),
        awk(
                "being numeric does not survive a string function",
                "{ print (tolower($1) > 9), (substr($1, 1) > 9) }")
            .input("10\n")
            .prints("0 0\n"),
        awk(
                "so is a record that the script has joined, or not yet read",
                "BEGIN { print $0 == 0 } { $1 = $1; print ($0 < 9) }")
            .input("10\n")
            .prints("0\n1\n"),
        awk("a field past the last is only a string", "{ print $3 == 0, $3 == \"\" }")
            .input("a\n")
            .prints("0 1\n"),
        awk(
                "strings compare by unsigned bytes",
                "BEGIN { print (\"z\" < \"é\"), (\"a\" < \"ab\"), (\"B\" < \"a\") }")
            .prints("1 1 1\n"),
        awk("truth depends on whether text is input", "{ print !$1, !\"0\", !$2, !\"\" }")
            .input("0.0 x\n")
            .prints("1 0 0 1\n"),
        awk(
                "NaN equals nothing",
                "BEGIN { n = 2^1024 - 2^1024; print n == n, n != n, (n < 1), (n >= 1) }")
            .prints("0 1 0 0\n"),
        awk(
                "logic stops early",
                "BEGIN { print (0 && x++), (1 || x++), (1 && 2 && 0), (0 || \"\" || 3), x + 0 }")
            .prints("0 1 0 1 0\n"),
        awk("a regex alone matches the record", "{ x = /b/; print x, /z/, $0 !~ \"c$\" }")
            .input("abc\n")
            .prints("1 0 0\n"));
  }

  static Stream<Case> concatenation() {
    return Stream.of(
        awk("parts run from left to right", "BEGIN { y = 2; print y (y = 3) y 1 2 3 4 5 }")
            .prints("23312345\n"),
        awk(
                "literals side by side make a string, and a fraction still follows CONVFMT",
                """
            BEGIN {
              CONVFMT = "%.1f"; x = 7
              print (1 0) < 9, typeof(1 ""), x "-" 1 0.25 "" 2 "abcdefgh" x, 1e3 010
            }
            """)
            .prints("1 string 7-10.22abcdefgh7 10008\n"),
        awk(
                "appending to a long string leaves its copies alone",
                """
            BEGIN {
              for (i = 0; i < 100; i++) s = s "x"
              t = s; u = s "u"; s = s "s"; t = t "t"
              print substr(s, 100), substr(t, 100), substr(u, 100)
            }
            """)
            .prints("xs xt xu\n"),
        awk(
                "so does appending to a short one, from within the appended part too",
                """
            function more() { s = s "inner"; return "outer" }
            BEGIN { s = s "a"; t = s; s = s "b"; t = t "c"; a[1] = s; s = s more(); print s, t, a[1] }
            """)
            .prints("abouter ac ab\n"),
        awk(
                "a string can be appended to itself",
                """
            BEGIN { s = "ab"; while (length(s) < 999) s = s s; print length(s), s ~ /^(ab)+$/ }
            """)
            .prints("1024 1\n"),
        awk(
                "an element grows as a variable does",
                """
            BEGIN { for (i = 0; i < 500; i++) a[i % 2] = a[i % 2] i % 2; print a[1] ~ /^1{250}$/ }
            """)
            .prints("1\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"arithmetic", "conversion", "comparison", "concatenation"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
