package io.mrawk.language;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SpreadsheetTest {
  private static Case csv(String rule, String program) {
    return Case.awk(rule, program).options("--csv", "--csv-output", "--header").unlikeGawk();
  }

  static Stream<Case> reading() {
    return Stream.of(
        csv("each file's title is passed over, whatever its quotes", "{ print FNR, $\"b\" }")
            .options("--skip-lines", "2")
            .operands("f", "short", "f")
            .file("f", "\uFEFF\"Sales\r\n\r\na,b\r\n1,2\r\n")
            .file("short", "Sales")
            .prints("1,2\n1,2\n"),
        csv("of two other delimiters, the commoner is named", "1")
            .input("a|b;c;d\n1;2;3\n")
            .fails("use -F';'"),
        csv("a name may differ in case and outer blanks", "{ print $\"b\" }")
            .input("a,B ,c\n1,2,3\n")
            .prints("2\n"),
        csv("an exact name comes first", "{ print $\"b\" }").input("B,b\n1,2\n").prints("2\n"),
        csv("two near names are refused", "{ print $\"id\" }")
            .input("ID,Id\n1,2\n")
            .fails("more than one"),
        csv("a header in another encoding is named", "{ print $\"Größe\" }")
            .rawInput("Gr\u00f6\u00dfe\n7\n")
            .fails("UTF-8"),
        csv("a column can be asked for", "{ print has_column(\"B\"), has_column(\"c\") }")
            .input("a,b\n1,2\n")
            .prints("1,0\n"),
        Case.awk("quoted names need --csv", "{ print $\"a\" }")
            .options("--header", "-F\t")
            .input("\"a\"\t\"b\"\n1\t2\n")
            .fails("use --csv")
            .unlikeGawk(),
        csv("a quoted delimiter is a name's", "1").input("\"a;b\"\n1\n").prints("1\n"),
        csv("a missing name brings the same advice", "{ print $\"b\" }")
            .input("a, net\tb\tc\n1\t2\t3\n")
            .fails("use -F'\\t'"));
  }

  static Stream<Case> newColumns() {
    return Stream.of(
        csv("one header has all files' new columns", "$1 > 1 { $\"c,d\" = $1 * 2 } 1")
            .options("--print-header")
            .operands("f", "f")
            .file("f", "a,b\n1,x\n2,y\n")
            .prints("a,b,\"c,d\"\n1,x,\n2,y,4\n1,x,\n2,y,4\n"),
        csv("a name may be computed", "{ $name = 3; print }")
            .options("--print-header", "-v", "name=c")
            .input("a\n1\n")
            .prints("a,c\n1,3\n"),
        csv("but not once the header is out", "{ $(\"c\" NR) = 3; print }")
            .options("--print-header")
            .input("a\n1\n2\n")
            .prints("a,c1\n1,3\n")
            .fails("after the header has been printed"),
        csv("the header stands with no rows", "0")
            .options("--print-header")
            .input("a,b\n1,2\n")
            .prints("a,b\n"),
        csv("it is that of the file that prints first", "NR != FNR")
            .options("--print-header")
            .operands("table", "f", "g", "h")
            .file("table", "k\n1\n")
            .file("f", "a,b\n1,2\n")
            .file("g", "b,a\n4,3\n")
            .file("h", "a,c\n5,6\n")
            .prints("a,b\n1,2\n3,4\n")
            .fails("not those of the header"),
        csv("a new column replaces no data", "{ $\"b\" = 0 }")
            .options("--ragged")
            .input("a\n1,2\n")
            .fails("more fields than the header"));
  }

  private static Case printed(String rule, String program) {
    return csv(rule, program).options("--print-header").input("name,city,n\nAnn,Lima,2\n");
  }

  static Stream<Case> printedNames() {
    return Stream.of(
        printed("the header names what is printed", "{ print $\"N\", $1, $NF }")
            .prints("n,name,n\n2,Ann,2\n"),
        printed("in a function too", "function f() { print $\"city\" } { f() }")
            .prints("city\nLima\n"),
        printed("a computed column has no name", "{ print $1, $\"n\" * 2 }")
            .fails("cannot know the name"),
        printed("nor has what printf prints", "{ printf \"%s\", $1 }").fails("what printf prints"),
        printed("statements must agree", "{ print $1; print $2 }").fails("prints others"),
        printed("a dropped field is noticed", "NR == 2 { NF = 2 } 1")
            .input("a,b,c\n1,2,3\n4,5,6\n")
            .prints("a,b,c\n1,2,3\n")
            .fails("record now has 2"));
  }

  private static Case clean(String rule, String input) {
    return csv(rule, "{ print FNR, $\"name\", $\"n\" + 1, NF }")
        .input(input)
        .prints("1,Ann,3,2\n2,Bo,4,2\n");
  }

  static Stream<Case> likeCleanFiles() {
    return Stream.of(
        clean("blank lines", "\n \r\nname,n\n\nAnn,2\n,\nBo,3\n\n"),
        clean("Excel's first line", "\uFEFFsep=;\r\nname;n\r\nAnn;2\r\nBo;3\r\n"),
        clean("semicolons", "\"name\";\"n\"\nAnn;2\nBo;3\n"),
        clean("tabs", "name\tn\nAnn\t2\nBo\t3\n"),
        clean("CR line ends", "name,n\rAnn,2\r\"Bo\",3\r"),
        clean("a space after each delimiter", "name, n\nAnn, 2\nBo, \"3\"\n"),
        clean("empty fields at the end", "name,n\nAnn,2,\nBo,3,,\n"),
        clean("comments", "##\"a\nname,n\nAnn,2\n##,b,c\nBo,3\n").options("--comment", "##"),
        csv("backslash escapes", "{ print $\"a\" }")
            .options("--backslash-escapes")
            .input("a,b\n\"x \\\"y\\\", z\",1\nu\\,v,2\n")
            .prints("\"x \"\"y\"\", z\"\n\"u,v\"\n"),
        csv("uneven rows, on request", "{ print NF }")
            .options("--ragged")
            .input("a,b\n1\n1,2,3\n")
            .prints("1\n3\n"),
        Case.awk("longer rows under the default FS", "{ print $\"PID\" }")
            .options("--header")
            .input("PID CMD\n7 sleep 1\n")
            .prints("7\n")
            .unlikeGawk());
  }

  private static Case bad(String input, String cause) {
    return csv(cause, "{ n += $\"n\" }").input(input).fails(cause);
  }

  static Stream<Case> badRows() {
    return Stream.of(
        bad("a,n\nx,1\ny,z,2\n", "line 3 of standard input has 3 fields, but the header has 2"),
        bad("a,n\nx,1\ny,z,2\n", "may lack its quotes"),
        bad("a,n\n\"1\",x,1\n", "R's row name"),
        bad("a,n\nx,1\ny", "cut short"),
        bad("a,n\n\"x \\\"y\\\", z\",1\n", "--backslash-escapes"),
        bad("a,n\n\"x\"y,1\n", "closing quote"),
        bad("a,n\n\"x,1\n\"y\",2\n", "quote"),
        bad("a,n\nx,\"1,250.50\"\n", "\"1,250.50\" is used as a number"),
        bad("a,n\nx,１２．５\n", "is used as a number"),
        bad("a,n\nx,\"12,5\"\n", "sub(/,/, \".\""),
        Case.awk("a name needs a header", "{ print $\"n\" }")
            .options("--csv")
            .input("n\n1\n")
            .fails("--header")
            .unlikeGawk());
  }

  private static Case mode(String rule, String program) {
    return Case.awk(rule, program)
        .file("users", "Users\nid;city\n7;\"Lima; Peru\"\n")
        .file("events", "{\"user\":7}")
        .file("words", "a b\n")
        .unlikeGawk();
  }

  static Stream<Case> inputModes() {
    String users = "csv header separator=; skip-lines=1";
    return Stream.of(
        mode(
                "an operand sets the format of the files that follow",
                "FILENAME == \"users\" { city[$\"id\"] = $\"city\" } FILENAME == \"events\" { print city[$\"user\"] } END { print $2 }")
            .operands(
                "INPUTMODE=" + users, "users", "INPUTMODE=jsonl", "events", "INPUTMODE=", "words")
            .prints("Lima; Peru\nb\n"),
        mode(
                "getline keeps the format that its file was opened in",
                "BEGIN { INPUTMODE = \""
                    + users
                    + "\"; getline < \"users\"; INPUTMODE = \"\"; print $\"city\" } { print $2 }")
            .operands("words")
            .prints("Lima; Peru\nb\n"),
        mode("it overrides the options", "{ print $2 }")
            .options("--jsonl")
            .operands("INPUTMODE=text", "words")
            .prints("b\n"),
        mode("an unknown word is refused", "1")
            .operands("INPUTMODE=csv heder", "words")
            .fails("heder"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({
    "reading",
    "newColumns",
    "printedNames",
    "likeCleanFiles",
    "badRows",
    "inputModes"
  })
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
