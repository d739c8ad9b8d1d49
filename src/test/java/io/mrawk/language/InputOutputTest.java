package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Operands, getline, redirection and commands. */
class InputOutputTest {
  private static final String BACKGROUND_WRITER = "(sleep .1; echo a; sleep .1; echo b) & exit 3";

  static Stream<Case> operands() {
    return Stream.of(
        awk(
                "an assignment takes effect where it stands",
                "BEGIN { print v } { print v, $0 } END { print v }")
            .options("-v", "v=0")
            .operands("v=1", "f", "v=2", "f", "v=3")
            .file("f", "a\n")
            .prints("0\n1 a\n2 a\n3\n"),
        awk("assigned values have escapes and may be numeric", "BEGIN { print length(t), (n > 9) }")
            .options("-v", "t=a\\tb", "-v", "n=10")
            .prints("3 1\n"),
        awk("a dash is standard input", "{ print FILENAME, $0 }")
            .operands("f", "-")
            .file("f", "a\n")
            .input("b\n")
            .prints("f a\n- b\n"),
        awk("a script may change ARGV", "BEGIN { ARGV[1] = \"\"; ARGV[ARGC++] = \"f\" } 1")
            .operands("missing")
            .file("f", "a\n")
            .prints("a\n"),
        awk("a missing file is an error", "1")
            .operands("f", "missing", "f")
            .file("f", "a\n")
            .prints("a\n")
            .fails("cannot open \"missing\": No such file or directory"),
        awk("a directory is skipped with a warning", "1")
            .operands("d", "d/f")
            .file("d/f", "a\n")
            .prints("a\n")
            .says("\"d\" is a directory"),
        awk(
                "BEGINFILE and ENDFILE frame even an empty file",
                "BEGINFILE { print FILENAME, ARGIND } ENDFILE { print FNR }")
            .operands("e", "f")
            .file("e", "")
            .file("f", "a\n")
            .prints("e 1\n0\nf 2\n1\n"),
        awk(
                "BEGINFILE may skip what cannot be opened",
                "BEGINFILE { if (ERRNO) { print ERRNO; nextfile } } 1")
            .operands("missing", "f")
            .file("f", "a\n")
            .prints("No such file or directory\na\n"));
  }

  static Stream<Case> reading() {
    return Stream.of(
        awk("getline takes the next record", "{ print getline, $0, NR }")
            .input("a\nb\nc\n")
            .prints("1 b 2\n0 c 3\n"),
        awk("getline into a variable leaves the record", "{ getline x; print $0, x, NR, (x > 9) }")
            .input("a\n10\n")
            .prints("a 10 2 1\n"),
        awk("getline from a file leaves NR", "{ while ((getline < \"f\") > 0) print NF, NR }")
            .file("f", "x y\nz\n")
            .input("a\n")
            .prints("2 1\n1 1\n"),
        awk(
                "close rewinds a file",
                "BEGIN { getline a < \"f\"; close(\"f\"); getline b < \"f\"; print a b }")
            .file("f", "x\ny\n")
            .prints("xx\n"),
        awk("a missing file gives -1 and ERRNO", "BEGIN { print (getline < \"missing\"), ERRNO }")
            .prints("-1 No such file or directory\n"),
        awk(
                "getline reads a command, and close gives its status",
                "BEGIN { c = \"echo a b; exit 3\"; c | getline; print $2, close(c), close(c) }")
            .prints("b 3 -1\n"),
        awk("/dev/stdin is the input", "BEGIN { getline x < \"/dev/stdin\"; print x }")
            .input("a\n")
            .prints("a\n"));
  }

  static Stream<Case> writing() {
    return Stream.of(
        awk(
                "a file is emptied once, and appended to after close",
                """
            BEGIN { print 1 > "f"; print 2 > "f"; close("f"); print 3 >> "f"; system("cat f") }
            """)
            .file("f", "old\n")
            .prints("1\n2\n3\n"),
        awk(
                "/dev/stdout keeps its place in the output",
                """
            BEGIN { print 1; print 2 > "/dev/stdout"; print "e" > "/dev/stderr"; print 3 }
            """)
            .prints("1\n2\n3\n")
            .says("e\n"),
        awk(
                "a pipe is finished before the last of the output",
                "{ print | \"sort\" } END { print \"last\" }")
            .input("b\na\n")
            .prints("a\nb\nlast\n"),
        awk(
                "system flushes first and gives the status",
                "BEGIN { printf \"a\"; print system(\"echo b; exit 4\") }")
            .prints("ab\n4\n"),
        awk(
                "fflush makes a file readable",
                """
            BEGIN { print "x" > "f"; print fflush("f"), fflush("g"); getline y < "f"; print y }
            """)
            .prints("0 -1\nx\n"),
        awk(
                "a function that prints does so before its caller",
                "function f() { print \"in\"; OFS = \"-\"; return 2 } BEGIN { print 1, f() }")
            .prints("in\n1-2\n"),
        awk("a print that fails leaves no half line", "{ print $1, 1 / $1 }")
            .input("1\n0\n")
            .prints("1 1\n")
            .fails("division by zero"));
  }

  static Stream<Case> commands() {
    return Stream.of(
        awk(
                "a command sees changes to ENVIRON",
                "BEGIN { ENVIRON[\"B\"] = ENVIRON[\"A\"] 1; system(\"echo $B\") }")
            .environment("A", "1")
            .prints("11\n"),
        awk("a command may hold any bytes", "{ system(\"printf '%s\\\\n' '\" $0 \"'\") }")
            .rawInput("\260\241 \303\251 $x %s\n")
            .printsRaw("\260\241 \303\251 $x %s\n"),
        awk(
                "a coprocess answers once its input is closed",
                """
            BEGIN { print "b\\na" |& "sort"; close("sort", "to"); while (("sort" |& getline) > 0) print }
            """)
            .prints("a\nb\n"),
        awk("a file that cannot be made is an error", "BEGIN { print > \"no/such\" }")
            .fails("cannot open \"no/such\" for writing"),
        awk(
                "unless PROCINFO says that it is not fatal",
                "BEGIN { PROCINFO[\"NONFATAL\"]; print > \"no/such\"; print ERRNO }")
            .prints("No such file or directory\n"),
        awk(
                "nor then is writing to a coprocess whose input is closed",
                "BEGIN { PROCINFO[\"NONFATAL\"]; print |& \"cat\"; close(\"cat\", \"to\");"
                    + " print |& \"cat\"; print ERRNO }")
            .prints("Bad file descriptor\n"));
  }

  static Stream<Case> background() {
    return Stream.of(
        awk(
                "getline reads on while a command's background writes",
                "BEGIN { c = \"(sleep .1; echo a; sleep .1; echo b) & exit 3\";"
                    + " while ((c | getline) > 0) print; print close(c) }")
            .prints("a\nb\n3\n"),
        awk(
                "and while a program's background does",
                "BEGIN { while ((\"sh w.sh\" | getline) > 0) print; print close(\"sh w.sh\") }")
            .file("w.sh", BACKGROUND_WRITER)
            .prints("a\nb\n3\n"),
        awk(
                "and a coprocess's",
                "BEGIN { c = \"sh w.sh\"; printf \"\" |& c; close(c, \"to\");"
                    + " while ((c |& getline) > 0) print }")
            .file("w.sh", BACKGROUND_WRITER)
            .prints("a\nb\n"),
        awk("the background of system is heard to its end", "BEGIN { system(\"sh w.sh\") }")
            .file("w.sh", BACKGROUND_WRITER)
            .prints("a\nb\n"),
        awk(
                "commands that are closed early leave no descriptor open",
                """
                # While this command starts, each of its own pipes has several descriptors.
                function pipes(  c, n) {
                  c = "ls -l /proc/" PROCINFO["pid"] "/fd | grep -o 'pipe:.*' | sort -u | wc -l"
                  c | getline n; close(c); return n
                }
                BEGIN {
                  before = pipes()
                  for (i = 0; i < 30; i++) { "yes" | getline; close("yes") }
                  print (pipes() < before + 10)
                }
                """)
            .prints("1\n"),
        awk(
                "close does not wait for the background, whose next write then fails",
                """
                BEGIN {
                  "sh w.sh" | getline; print $0, close("sh w.sh")
                  system("touch closed; until [ -s status ]; do sleep .01; done; cat status")
                }
                """)
            .file(
                "w.sh",
                """
                trap '' PIPE
                (until [ -e closed ]; do sleep .01; done; echo b; echo $? >status) &
                echo a; exit 3
                """)
            .prints("a 3\n1\n"));
  }

  static Stream<Case> errors() {
    return Stream.of(
        awk("an error shows the script and the record", "{ n = 1 / $2 }")
            .input("a 1\nb 0\n")
            .fails(
                "<command line>:1:3: error: division by zero\n    1 | { n = 1 / $2 }\n      |   ^^^^^^^^^^\n  at record 2 of standard input: b 0"),
        awk("an error cuts a huge string short", "BEGIN { print 1 ~ sprintf(\"%9000s(\", 1) }")
            .fails(" ... "),
        awk("an error in END says where the input ended", "END { print 1 / x }")
            .operands("f")
            .file("f", "a\n")
            .fails("after record 1 of f"),
        awk(
                "an error in a function is placed there",
                "function f(x) { return 1 / x } BEGIN { f(0) }")
            .fails(":1:17: error"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"operands", "reading", "writing", "commands", "background", "errors"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
