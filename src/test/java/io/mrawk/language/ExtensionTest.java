package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The bundled extensions, and what a script can learn of its own names and values. */
class ExtensionTest {
  private static final String SHOW = " END { system(\"cat a b\") }";

  private static Case loading(String extension, String rule, String program) {
    return awk(rule, program).options("-l", extension);
  }

  private static Case editing(String rule, String program) {
    return awk(rule, program).options("-i", "inplace").file("a", "1\n2\n").file("b", "3\n");
  }

  static Stream<Case> names() {
    return Stream.of(
        awk(
                "a name is free until it is loaded",
                "function ord(c) { return 7 } BEGIN { chr = ord(); print chr }")
            .prints("7\n"),
        awk("a function is missing until it is loaded", "BEGIN { print ord(1) }")
            .fails("no function is named 'ord'"),
        awk(
                "@load may follow the call, and be repeated",
                "BEGIN { print chr(65) }\n@load \"ordchr\"\n@load \"ordchr.so\"")
            .prints("A\n"),
        awk("--load is -l", "BEGIN { print chr(65) }").options("--load=ordchr").prints("A\n"),
        loading("ordchr", "a loaded function cannot be defined", "function ord(c) {}")
            .says("also in the extension 'ordchr'")
            .exits(1),
        loading("ordchr", "or be a variable", "BEGIN { ord = 1 }").says("is a function").exits(1),
        loading(
                "ordchr",
                "it can be called indirectly",
                "BEGIN { f = FUNCTAB[\"chr\"]; print @f(66) }")
            .prints("B\n"),
        loading("ordchr", "too few arguments fail when reached", "BEGIN { print 1; ord() }")
            .prints("1\n")
            .fails("'ord' takes at least 1 argument"),
        loading("a\"b\\", "an unknown extension is named", "BEGIN {}")
            .says("'a\"b\\' is not supported")
            .exits(1)
            .unlikeGawk(),
        loading(
                "fnmatch",
                "identifiers says what each name was before BEGIN",
                """
                function own() {}
                BEGIN {
                  count = split("own fnmatch FNM given count NR ARGV substr", names)
                  for (i = 1; i <= count; i++) printf "%s ", PROCINFO["identifiers"][names[i]]
                  print given FNM["PERIOD"]
                }
                """)
            .options("-v", "given=1")
            .prints("user extension array scalar untyped scalar array builtin 14\n"),
        awk(
                "typeof describes an array in its second argument",
                """
                function show(x,  about) { typeof(x, about); printf "%s ", about["array_type"] }
                BEGIN { a[1]; b[-1]; c["k"]; show(a); show(b); show(c); delete a; show(a) }
                """)
            .prints("cint int str null "),
        awk(
                "and a scalar, in place of what was there",
                "{ f[1]; print typeof($1, f), length(f), f[\"flags\"] ~ /USER_INPUT/, typeof(u, f), length(f) }")
            .input("5\n")
            .prints("strnum 1 1 untyped 0\n"),
        awk("which must be an array", "BEGIN { x = 1; typeof(1, x) }").fails("is a scalar"));
  }

  static Stream<Case> functions() {
    return Stream.of(
        loading(
                "ordchr",
                "ord and chr work on bytes",
                "BEGIN { print ord(\"é\"), ord(\"\"), ord(65), chr(321), chr(\"66.9\"), chr(233) }")
            .printsRaw("195 0 54 A B \351\n"),
        loading(
                "time",
                "sleep waits at least as long as it is asked to",
                "BEGIN { t = gettimeofday(); print sleep(0.03), (gettimeofday() - t > 0.02), sleep(-1), ERRNO }")
            .prints("0 1 -1 sleep: argument is negative\n"),
        loading(
                "intdiv",
                "intdiv truncates, and replaces the array's contents",
                "BEGIN { r[1]; print intdiv(-7.9, 2.5, r), r[\"quotient\"], r[\"remainder\"], length(r) }")
            .prints("0 -3 -1 2\n"),
        loading(
                "intdiv",
                "it gives no negative zero",
                "BEGIN { intdiv(-1, 2, r); intdiv(-4, 2, s); print r[\"quotient\"], s[\"remainder\"] }")
            .prints("0 0\n"),
        loading(
                "intdiv",
                "a zero divisor is a warning",
                "BEGIN { print intdiv(1, 0.5, r), length(r) }")
            .says("division by zero")
            .prints("-1 0\n"),
        loading("intdiv", "so is a scalar for the result", "BEGIN { r = 1; print intdiv(1, 2, r) }")
            .says("must be an array")
            .prints("-1\n"),
        loading("readfile", "readfile keeps every byte", "BEGIN { printf \"%s\", readfile(\"f\") }")
            .file("f", "é\r\n".repeat(50_000))
            .prints("é\r\n".repeat(50_000)),
        loading(
                "readfile",
                "it reads only regular files",
                "BEGIN { print typeof(readfile(\"no\")), ERRNO, PROCINFO[\"errno\"]; readfile(\".\"); print ERRNO }")
            .prints("unassigned No such file or directory 2\nInvalid argument\n"));
  }

  static Stream<Case> files() {
    return Stream.of(
        loading(
                "filefuncs",
                "stat describes a file",
                """
                BEGIN {
                  system("chmod 4741 f; touch -d @86400 f")
                  print stat("f", s), length(s), s["name"], s["type"], s["size"], s["pmode"], s["mode"], s["mtime"]
                }
                """)
            .file("f", "abc")
            .prints("0 16 f file 3 -rwsr----x 35297 86400\n"),
        loading(
                "filefuncs",
                "it follows a link only with a third argument",
                "BEGIN { system(\"ln -s é l; mkdir é\"); stat(\"l\", a); stat(\"l\", b, 0); print a[\"type\"], a[\"linkval\"], b[\"type\"] }")
            .prints("symlink é directory\n"),
        loading(
                "filefuncs",
                "it can fill an element",
                "BEGIN { stat(\"/dev/null\", s[++n]); print n, s[1][\"type\"], s[1][\"major\"], s[1][\"minor\"] }")
            .prints("1 chardev 1 3\n"),
        loading(
                "filefuncs",
                "its failure empties the array",
                "BEGIN { s[1]; print stat(\"\", s), length(s), ERRNO }")
            .prints("-1 0 No such file or directory\n"),
        loading(
                "filefuncs",
                "chdir moves operands, redirections and commands",
                "BEGIN { chdir(\"d\") } { print > \"g\"; close(\"g\"); system(\"cat g\"); chdir(\"..\"); getline < \"f\"; print }")
            .file("f", "outer\n")
            .file("d/f", "inner\n")
            .operands("f")
            .prints("inner\nouter\n"),
        loading(
                "filefuncs",
                "a chdir that fails changes nothing",
                "BEGIN { print chdir(\"f\"), ERRNO; print chdir(\"no\"), ERRNO; getline < \"f\"; print }")
            .file("f", "here\n")
            .prints("-1 Not a directory\n-1 No such file or directory\nhere\n"));
  }

  static Stream<Case> edits() {
    return Stream.of(
        editing(
                "BEGIN and END print outside the files",
                "BEGIN { print \"<\" } { print -$1 } END { print \">\" }" + SHOW)
            .operands("a", "b")
            .prints("<\n>\n-1\n-2\n-3\n"),
        editing(
                "BEGINFILE, ENDFILE, /dev/stdout and commands print inside",
                "BEGINFILE { print \"<\" } { print > \"/dev/stdout\"; system(\"echo c\") } ENDFILE { print \">\" }"
                    + SHOW)
            .operands("b")
            .prints("1\n2\n<\n3\nc\n>\n"),
        editing("a suffix keeps the old text", "{ print 0 } END { system(\"cat b b.old\") }")
            .options("-v", "inplace::suffix=.old")
            .file("b.old", "older\n")
            .operands("b")
            .prints("0\n3\n"),
        editing("so does INPLACE_SUFFIX", "{ print 0 } END { system(\"cat b b~\") }")
            .options("-v", "INPLACE_SUFFIX=~")
            .operands("b")
            .prints("0\n3\n"),
        editing("inplace::enable exempts files", "{ print -$1 }" + SHOW)
            .operands("inplace::enable=0", "a", "inplace::enable=1", "b")
            .prints("-1\n-2\n1\n2\n-3\n"),
        editing("exit keeps what was printed", "{ print; exit }" + SHOW)
            .operands("a", "b")
            .prints("1\n3\n"),
        editing("unless it is a failure", "{ print; exit 3 }" + SHOW)
            .operands("a", "b")
            .prints("1\n2\n3\n")
            .says("\"a\" is left as it was")
            .exits(3)
            .unlikeGawk(),
        editing("each file gets the output of its own pipe", "{ print | \"sort -r\" }" + SHOW)
            .operands("a", "b")
            .prints("2\n1\n3\n")
            .unlikeGawk(),
        editing("standard input is only read", "1")
            .input("x\n")
            .says("it is standard input")
            .prints("x\n"),
        editing(
                "the mode stays",
                "BEGIN { system(\"chmod 751 a\") } END { system(\"stat -c %a a\") }")
            .operands("a")
            .prints("751\n"),
        awk(
                "@include is -i, and both together edit once",
                "@include \"inplace\"\n{ print -$1 } END { system(\"cat a\") }")
            .options("-i", "inplace")
            .file("a", "1\n")
            .operands("a")
            .prints("-1\n"));
  }

  static Stream<Case> editsOfTables() {
    return Stream.of(
        editing("a table keeps its header", "$\"v\" > 1;" + SHOW)
            .options("--csv", "--header")
            .file("a", "k,v\nx,1\ny,2\n")
            .file("b", "v\n0\n")
            .operands("a", "b")
            .prints("k,v\ny,2\nv\n")
            .unlikeGawk(),
        editing("and its mark and title, above a new column", "{ $\"w\" = 2 } 1;" + SHOW)
            .options("--csv", "--csv-output", "--skip-lines", "2", "--print-header")
            .file("a", "\uFEFF\"Title\r\n\nv\n1\n")
            .file("b", "only a title")
            .operands("a", "b")
            .prints("\uFEFF\"Title\r\n\nv,w\n1,2\nonly a title")
            .unlikeGawk(),
        editing("plain text keeps its skipped lines", "{ print -$1 }" + SHOW)
            .options("--skip-lines", "1")
            .operands("a", "b")
            .prints("1\n-2\n3\n")
            .unlikeGawk());
  }

  /** Each command waits for the script, so no result depends on how long anything takes. */
  static Stream<Case> timeouts() {
    return Stream.of(
        awk(
                "a read that times out fails, and ends the input",
                """
                BEGIN {
                  PROCINFO["cat", "READ_TIMEOUT"] = 20
                  print ("cat" |& getline), ERRNO, PROCINFO["errno"]
                  print ("cat" |& getline)
                }
                """)
            .prints("-1 Connection timed out 110\n0\n"),
        awk(
                "with RETRY it can be tried again, and loses nothing",
                """
                BEGIN {
                  PROCINFO["cat", "READ_TIMEOUT"] = 20; PROCINFO["cat", "RETRY"]
                  printf "half" |& "cat"
                  print ("cat" |& getline)
                  print " and half" |& "cat"
                  while (("cat" |& getline) == -2) continue
                  print
                }
                """)
            .prints("-2\nhalf and half\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"names", "functions", "files", "edits", "editsOfTables", "timeouts"})
  void behavesAsInGawk(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }

  @ParameterizedTest(name = "{0} on {1} with {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *.c          | a/b.c | none        | 0
          *.c          | a/b.c | PATHNAME    | 1
          */*.c        | a/b.c | FILE_NAME   | 0
          a[/]b        | a/b   | PATHNAME    | 1
          *a*b         | xaabb | none        | 0
          *a*b         | xaaba | none        | 1
          ?            | é     | none        | 0
          *            | .a    | PERIOD      | 1
          *.a          | .a    | PERIOD      | 1
          .*           | .a    | PERIOD      | 0
          a/?b         | a/.b  | PERIOD      | 0
          a            | a/b   | LEADING_DIR | 0
          a            | ab    | LEADING_DIR | 1
          É[A-C]       | éb    | CASEFOLD    | 0
          [!a-c]       | b     | none        | 1
          []a-]        | -     | none        | 0
          [[:digit:]x] | 7     | none        | 0
          [[.-.]]      | -     | none        | 0
          [a           | [a    | none        | 0
          \\*          | *     | none        | 0
          \\*          | \\a   | NOESCAPE    | 0
          a\\          | a\\   | none        | 1
          """)
  void fnmatchFollowsTheShell(
      String pattern, String name, String flag, int result, @TempDir Path scratch)
      throws Exception {
    loading("fnmatch", pattern, "{ print fnmatch($1, $2, FNM[$3]) }")
        .input(pattern + " " + name + " " + flag + "\n")
        .prints(result + "\n")
        .verify(scratch);
  }
}
