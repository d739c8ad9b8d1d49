package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** gawk's extensions that belong to no other table. */
class GawkDialectTest {
  static Stream<Case> functions() {
    return Stream.of(
        awk(
                "the bit functions take any number of operands",
                """
            BEGIN { print and(7, 6, 12), or(1, 2, 4), xor(5, 1), lshift(1, 40), rshift(9, 1), compl(0) }
            """)
            .prints("4 7 4 1099511627776 4 9007199254740991\n"),
        awk("but no negative one", "BEGIN { print and(-1, 1) }").fails("negative"),
        awk(
                "strtonum and constants know octal and hexadecimal",
                "{ print strtonum(\"0x1F\"), strtonum(\"017\"), 0x10, 010, strtonum($1) }")
            .input("011\n")
            .prints("31 15 16 8 11\n"),
        awk(
                "times go both ways",
                """
            BEGIN { t = mktime("2024 2 29 12 0 0"); print t, strftime("%F %T %j", t), (systime() > t) }
            """)
            .prints("1709208000 2024-02-29 12:00:00 060 1\n"),
        awk(
                "local time follows ENVIRON",
                """
            BEGIN { ENVIRON["TZ"] = "CST-8"; print strftime("%H", 0), strftime("%H", 0, 1) }
            """)
            .prints("08 00\n"),
        awk(
                "typeof names each type",
                """
            { a[1]; y = z; print typeof(1), typeof(""), typeof($1), typeof(a), typeof(x), typeof(y), typeof(@/r/), typeof($5) }
            """)
            .input("1\n")
            .prints("number string strnum array untyped unassigned regexp unassigned\n"),
        awk("a boolean is a number", "BEGIN { b = mkbool(5); print b + 1, typeof(b) }")
            .prints("2 number|bool\n"),
        awk(
                "a message with no catalogue stands for itself",
                "BEGIN { print dcgettext(\"a\"), dcngettext(\"one\", \"many\", 2) }")
            .prints("a many\n"));
  }

  static Stream<Case> variables() {
    return Stream.of(
        awk(
                "a typed regex can be stored and passed",
                """
            function f(r) { return "abc" ~ r } BEGIN { r = @/b+/; print f(r), r, split("a b", x, @/./) }
            """)
            .prints("1 b+ 4\n"),
        awk(
                "IGNORECASE reaches regexes, comparison and index",
                """
            { print /a/; IGNORECASE = 1; print /a/, $0 == "a", index($0, "a"); IGNORECASE = 0; print /a/ }
            """)
            .input("A\n")
            .prints("0\n1 1 1\n0\n"),
        awk(
                "SYMTAB is the globals",
                """
            BEGIN { x = 1; SYMTAB["x"]++; print x, ("x" in SYMTAB) }
            """)
            .prints("2 1\n"),
        awk("SYMTAB cannot be emptied", "BEGIN { split(\"a\", SYMTAB) }")
            .fails("SYMTAB cannot be emptied"),
        awk(
                "FUNCTAB lists functions",
                """
            function f() { } BEGIN { print FUNCTAB["f"], ("length" in FUNCTAB), ("g" in FUNCTAB) }
            """)
            .prints("f 1 0\n"),
        awk(
                "PROCINFO says how fields are split",
                "BEGIN { print PROCINFO[\"FS\"]; FPAT = \"a\"; print PROCINFO[\"FS\"] }")
            .prints("FS\nFPAT\n"));
  }

  static Stream<Case> libraries() {
    return Stream.of(
        awk(
                "an include is found on AWKPATH, once",
                """
            @include "lib"
            @include "lib.awk"
            BEGIN { print twice(2) }
            """)
            .file("l/lib.awk", "function twice(n) { return 2 * n }\n")
            .environment("AWKPATH", "l")
            .prints("4\n"),
        awk(
                "-i adds a library, which may have a namespace",
                "BEGIN { n = 1; print lib::next_id(), n, lib::n }")
            .options("-i", "lib", "-v", "lib::n=10")
            .file("lib.awk", "@namespace \"lib\"\nfunction next_id() { return ++n }\n")
            .prints("11 1 11\n"),
        awk("a script saved on Windows runs", "BEGIN { print f() }")
            .options("-i", "lib")
            .file("lib.awk", "\uFEFFfunction f() {\r\n  return \\\r\n 1\r\n}\r\n")
            .prints("1\n")
            .unlikeGawk(),
        awk(
                "--posix frees the names of extensions",
                "BEGIN { gensub = 1; IGNORECASE = 1; print gensub, \"A\" ~ /a/ }")
            .options("--posix")
            .prints("1 0\n"),
        awk(
                "@load of native code is refused before anything runs",
                """
            @load "readdir"
            BEGIN { print 1 }
            """)
            .says("@load")
            .exits(1)
            .unlikeGawk(),
        awk("so is -M", "BEGIN { print 1 }")
            .options("-M")
            .says("-M (--bignum) is not supported")
            .exits(1)
            .unlikeGawk());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"functions", "variables", "libraries"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
