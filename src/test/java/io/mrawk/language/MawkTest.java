package io.mrawk.language;

import static io.mrawk.language.Case.mawk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where --mawk differs from the default language. */
class MawkTest {
  private static Case begin(String rule, String statements, String line) {
    return mawk(rule, "BEGIN { " + statements + " }").prints(line + "\n");
  }

  static Stream<Case> numbers() {
    return Stream.of(
        mawk("data may be hexadecimal", "{ x = $2; print $1 + 0, x + 0, ($3 \"\") + 0 }")
            .input("0x1A -0x10 0x.8p2\n")
            .prints("26 -16 2\n"),
        mawk("or start with inf or nan", "{ print $1 + 0, $2 + 0, $3 + 0 }")
            .input("info -Inf Nancy\n")
            .prints("inf -inf nan\n"),
        mawk("a numeric string ends in a digit and is in range", "{ print ($1 > 9) }")
            .input("0x10\n0x1A\n10\r\n1e999\n+inf\n")
            .prints("1\n0\n0\n0\n0\n"),
        begin("constants are decimal", "x1A = \"!\"; print 010, 0x1A", "10 0!"),
        begin(
                "whole numbers stay exact past 32 bits",
                "a[2^31]; for (k in a) print k, 3000000001",
                "2147483648 3000000001")
            .unlikeGawk(),
        begin(
                "in integer conversions too",
                "printf \"%d %d %u %x\\n\", 2^40, -2^40, -1, 2^40",
                "1099511627776 -1099511627776 0 10000000000")
            .unlikeGawk(),
        mawk(
                "division by zero goes on",
                "{ x = $1; x /= $2; print x, -$1 / $2, ($1 % $2 \"\" ~ /nan/) }")
            .input("1 0\n")
            .prints("inf -inf 1\n"),
        begin(
            "nan equals any number",
            "n = \"nan\" + 0; print (n == 1), (n < 1), (n + 0 >= 1)",
            "1 0 1"),
        begin("infinity is padded", "printf \"%5f|%-+5G|\\n\", -log(0), -log(0)", "  inf|+INF |"),
        begin("powers are rounded once", "printf \"%.17g\\n\", 1.1^100", "13780.612339822381"),
        begin("the seed is the time", "print (srand() > 1e9)", "1"));
  }

  static Stream<Case> strings() {
    return Stream.of(
        mawk("keys are text", "{ a[$1] } END { for (k in a) n += k >= 9; print n }")
            .input("9\n10\n10.5\n")
            .prints("1\n"),
        begin("text is bytes", "print length(\"é\")", "2"),
        begin("a start below 0 lengthens substr", "print substr(\"hello\", -1, 2)", "hel"),
        begin("an unknown escape stays", "print \"a\\.b\\x41\", (\"x\" ~ \"\\.\")", "a\\.bA 0"),
        mawk("on the command line too", "{ print x, y, z, FS }")
            .options("-v", "x=\\q", "-v", "y=@/a/", "-F", "\\|")
            .operands("z=\\/")
            .input("\n")
            .prints("\\q @/a/ \\/ \\|\n"),
        begin("sub halves backslashes", "s = \"a\"; sub(/a/, \"\\\\\\\\\", s); print s", "\\"),
        begin(
            "gawk's regex operators are letters", "print (\"a\" ~ /\\w/), (\"w\" ~ /\\w/)", "0 1"),
        mawk("braces in a regex from data are text", "{ print ($1 ~ $2), ($2 ~ $2) }")
            .input("aa a{2}\n")
            .prints("0 1\n"),
        mawk(
                "a rebuilt record has the type of a lone field",
                "{ $1 = NR < 3 ? $1 : $1 \"\"; print ($0 > 9) }")
            .options("-vOFS=")
            .input("10\n1 0\n10\n")
            .prints("1\n0\n0\n"),
        mawk("a rebuilt record has the number of a lone field", "{ $1 *= 2; x = $0; print x }")
            .input("3\n")
            .prints("6\n"),
        mawk("only FS splits a paragraph", "BEGIN { RS = \"\"; FS = \":\" } { print NF }")
            .input("a:b\nc\n")
            .prints("2\n"));
  }

  static Stream<Case> syntax() {
    return Stream.of(
        begin(
            "gawk's words are names",
            "and = 1; switch = 2; func = 3; print and + switch + func",
            "6"),
        begin(
            "times are built in",
            "print strftime(\"%Y\", mktime(\"2001 02 03 04 05 06\"))",
            "2001"),
        begin("comparisons chain", "print (3 > 2 > 1)", "0"),
        begin("nothing has matched yet", "print \"[\" RSTART RLENGTH \"]\", ARGV[0]", "[] mawk"),
        mawk("IGNORECASE means nothing", "/a/")
            .options("-v", "IGNORECASE=1")
            .input("A\na\n")
            .prints("a\n"),
        mawk("an element exists before its value", "{ id[$1] = length(id); print id[$1] }")
            .input("a\nb\n")
            .prints("1\n2\n"),
        begin(
            "a subscript runs before the value",
            "a[++n] = n; a[++n] += n; print a[1], a[2]",
            "1 2"),
        mawk(
                "even one that a function changes",
                "function f() { return ++n } BEGIN { n = 5; a[n] = f(); print a[5] }")
            .prints("6\n"));
  }

  private static Case refused(String program, String reason) {
    return mawk(reason, program).says(reason).exits(1).unlikeGawk();
  }

  static Stream<Case> leftToMawk() {
    return Stream.of(
        refused("{ RT = 1 }", "'RT' is an ordinary name in mawk [AWK1002]"),
        refused("function f(LINT) {}", "'LINT' is an ordinary name in mawk [AWK1002]"),
        refused("{ print 2 ** 3 }", "mawk lacks '**' [AWK1002]"),
        refused("{ print gensub(1, 2, 3) }", "mawk has no function 'gensub' [AWK1002]"),
        refused("/a{2}/", "'{2}' repeats only in some versions of mawk [AWK1002]"),
        refused(
            "{ printf \"%ld\", 1 }", "'%ld' in a format means something else to mawk [AWK1002]"),
        refused("BEGIN { srand(7) } rand() < .1", "a seed gives other numbers in mawk [AWK1002]"),
        refused("{ print | \"sort\"; print; close(\"sort\") }", "falls among its own [AWK1002]"),
        refused("{ \"echo \" $1 | getline }", "a command with no parentheses [AWK1002]"),
        refused("{ print strftime() }", "another default format in mawk [AWK1002]"),
        refused("{ print 1 / 0 }", "only mawk can judge this: division by zero [AWK1002]"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"numbers", "strings", "syntax", "leftToMawk"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
