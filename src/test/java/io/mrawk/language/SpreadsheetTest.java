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
        csv("another delimiter is named", "1").input("\"a\";\"b\"\n1;2\n").fails("use -F';'"),
        csv("a name that nearly matches is shown", "{ print $\"b\" }")
            .input("a, B\n1,2\n")
            .fails("so write $\" B\""),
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
            .operands("table", "f", "g")
            .file("table", "k\n1\n")
            .file("f", "a,b\n1,2\n")
            .file("g", "b,a\n2,1\n")
            .prints("a,b\n1,2\n")
            .fails("not those of the header"),
        csv("a new column replaces no data", "{ $\"b\" = 0 }")
            .input("a\n1,2\n")
            .fails("more fields than the header"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"reading", "newColumns"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
