package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rules, statements and functions. */
class ControlTest {
  static Stream<Case> rules() {
    return Stream.of(
        awk("a pattern alone prints", "NR % 2").input("a\nb\nc\n").prints("a\nc\n"),
        awk(
                "BEGIN and END rules run in order",
                "END { print 3 } BEGIN { print 1 } END { print 4 } BEGIN { print 2 }")
            .prints("1\n2\n3\n4\n"),
        awk("a range may open and close on one record", "/a/, /b/")
            .input("a\nx\nb\ny\nab\ny\na\nz\n")
            .prints("a\nx\nb\nab\na\nz\n"),
        awk("END still sees the last record", "END { print $0, NF, NR }")
            .input("a b\nc d e\n")
            .prints("c d e 3 2\n"),
        awk("next skips the remaining rules", "/a/ { next } { print }")
            .input("a\nb\n")
            .prints("b\n"),
        awk("nextfile skips the rest of a file", "FNR == 2 { nextfile } { print FILENAME, NR }")
            .operands("f", "g")
            .file("f", "1\n2\n3\n")
            .file("g", "4\n")
            .prints("f 1\ng 3\n"),
        awk("exit runs END, and keeps its status", "{ exit 3 } END { print NR; exit }")
            .input("a\nb\n")
            .prints("1\n")
            .exits(3),
        awk("exit in END stops at once", "END { exit 256 + 4; print \"no\" } END { print \"no\" }")
            .exits(4),
        awk("exit in BEGIN skips the input", "BEGIN { exit } { print } END { print NR }")
            .input("a\n")
            .prints("0\n"));
  }

  static Stream<Case> statements() {
    return Stream.of(
        awk(
                "else-if takes the first true branch",
                "{ if ($1 < 2) print \"a\"; else if ($1 < 3) print \"b\"; else print \"c\" }")
            .input("1\n2\n3\n")
            .prints("a\nb\nc\n"),
        awk(
                "continue still runs the step",
                """
            BEGIN { for (i = 0; i < 9; i++) { if (i % 2) continue; if (i > 4) break; print i } }
            """)
            .prints("0\n2\n4\n"),
        awk(
                "do runs once, and tests after continue",
                "BEGIN { do { print i++; continue } while (i < 2); do print \"x\"; while (0) }")
            .prints("0\n1\nx\n"),
        awk(
                "break leaves only the inner loop",
                "BEGIN { while (i++ < 2) for (;;) { print i; break } }")
            .prints("1\n2\n"),
        awk(
                "a loop carries on as it turns hot",
                "BEGIN { for (i = 0; i < 30000; i++) s += i; print s, i }")
            .prints("449985000 30000\n"),
        awk(
                "a hot loop survives a change of type",
                """
            BEGIN { for (i = 0; i < 30000; i++) { x = i < 29999 ? i : "7z"; s += x }; print s }
            """)
            .prints("449955008\n"),
        awk(
                "switch falls through to a break",
                """
            {
              switch ($1) {
                case 1: print "one"
                case "b": print "b"; break
                default: print "other"; break
                case /^c/: print "c"
              }
            }
            """)
            .input("1.0\nb\ncd\nx\n")
            .prints("one\nb\nb\nc\nother\n"),
        awk(
                "continue in a switch goes to the loop",
                "BEGIN { for (i = 0; i < 3; i++) { switch (i) { case 1: continue }; print i } }")
            .prints("0\n2\n"));
  }

  static Stream<Case> functions() {
    return Stream.of(
        awk(
                "scalars pass by value and arrays by reference",
                """
            function f(x, a) { x = 2; a[1] = 2 } BEGIN { x = b[1] = 1; f(x, b); print x, b[1] }
            """)
            .prints("1 2\n"),
        awk(
                "an untyped argument becomes the array",
                "function f(a) { a[1] = 5 } function g(a) { f(a) } BEGIN { g(x); print x[1] }")
            .prints("5\n"),
        awk(
                "locals are fresh in each call",
                """
            function f(n, a, s) { a[n]; s = s n; if (n) f(n - 1); print length(a), s } BEGIN { f(1); f(0) }
            """)
            .prints("1 0\n1 1\n1 0\n"),
        awk(
                "calls nest within arguments",
                "function f(a, b) { return a \"-\" b } BEGIN { print f(f(1, 2), f(3, f(4))) }")
            .prints("1-2-3-4-\n"),
        awk(
                "no return value is an unset one",
                "function f() { } function g() { return } BEGIN { print f() == 0, g() == \"\" }")
            .prints("1 1\n"),
        awk(
                "return leaves loops",
                """
            function f(a, k) { for (k in a) while (1) return k } BEGIN { a["x"]; print f(a) }
            """)
            .prints("x\n"),
        awk(
                "recursion goes deep",
                "function f(n) { return n ? 1 + f(n - 1) : 0 } BEGIN { print f(50000) }")
            .prints("50000\n"));
  }

  static Stream<Case> calls() {
    return Stream.of(
        awk(
                "next works from within a function",
                "function f() { next } /a/ { print \"x\" f() } { print }")
            .input("a\nb\n")
            .prints("b\n"),
        awk(
                "exit works from within a function",
                "function f() { exit 5 } BEGIN { print 1 f() } END { print \"end\" }")
            .prints("end\n")
            .exits(5),
        awk("next cannot be reached from BEGIN", "function f() { next } BEGIN { f() }")
            .fails("'next' cannot run in BEGIN"),
        awk(
                "surplus arguments are evaluated",
                "function f(a) { return a } BEGIN { print f(1, x++), x }")
            .prints("1 1\n"),
        awk("an unknown function fails only when called", "BEGIN { print 1; if (0) f(); g() }")
            .prints("1\n")
            .fails("no function is named 'g'"),
        awk(
                "an indirect call reaches either kind of function",
                """
            function f(x) { return x * 2 } BEGIN { p = "f"; q = "toupper"; print @p(4), @q("a") }
            """)
            .prints("8 A\n"),
        awk("too few arguments for a built-in is an error", "BEGIN { print and(1) }")
            .fails("'and' takes at least 2 arguments, but is given 1"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"rules", "statements", "functions", "calls"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
