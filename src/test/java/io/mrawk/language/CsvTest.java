package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reading and writing comma-separated values. gawk has --csv only from 5.3 on. */
class CsvTest {
  static Stream<Case> reading() {
    return Stream.of(
        awk(
                "quotes hide commas, and double to stand for themselves",
                "{ for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" }")
            .options("--csv")
            .input("a,\"b,c\",\"say \"\"hi\"\"\",\"\",\n")
            .prints("[a][b,c][say \"hi\"][][]\n")
            .unlikeGawk(),
        awk(
                "a quoted newline stays in its field",
                "{ for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" } END { print NR }")
            .options("--csv")
            .input("\"a\nb\",c\nd\n")
            .prints("[a\nb][c]\n[d]\n2\n")
            .unlikeGawk(),
        awk(
                "CRLF is a newline, within quotes too",
                "{ for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" }")
            .options("--csv")
            .input("\"a\r\nb\",c\r\n\"d\r\ne\"")
            .prints("[a\nb][c]\n[d\ne]\n")
            .unlikeGawk(),
        awk(
                "a byte order mark is dropped, before a quote too",
                "{ for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" }")
            .options("--csv")
            .input("\uFEFF\"a,b\",c")
            .prints("[a,b][c]\n")
            .unlikeGawk(),
        awk(
                "a quote within a field is text",
                "{ for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" }")
            .options("--csv")
            .input("5\" disk,a\nb\n")
            .prints("[5\" disk][a]\n[b]\n")
            .unlikeGawk(),
        awk("the record keeps its quotes", "{ print; print $2 + 1 }")
            .options("--csv")
            .input("a,\"2\"\n")
            .prints("a,\"2\"\n3\n")
            .unlikeGawk(),
        awk(
                "split and getline read CSV too",
                "BEGIN { getline x < \"f\"; print split(x, a), a[2] }")
            .options("--csv")
            .file("f", "a,\"b\nc\"\n")
            .prints("2 b\nc\n")
            .unlikeGawk());
  }

  static Stream<Case> delimiters() {
    String fields = "{ for (i = 1; i <= NF; i++) printf \"[%s]\", $i; print \"\" }";
    return Stream.of(
        awk("-F is the delimiter", fields)
            .options("--csv", "-F;")
            .input("\"x;y\";1,5;\"a\nb\"\nc,\"d;e\n")
            .prints("[x;y][1,5][a\nb]\n[c,\"d][e]\n")
            .unlikeGawk(),
        awk("so is FS from -v", fields)
            .options("--csv", "-v", "FS=\\t")
            .input("a b\t\"c\td\"\n")
            .prints("[a b][c\td]\n")
            .unlikeGawk(),
        awk("it may take several bytes", fields)
            .options("--csv", "-F¦")
            .input("a¦\"b¦\nc\"¦Ʀ\"¦\nd¦e\n")
            .prints("[a][b¦\nc][Ʀ\"][]\n[d][e]\n")
            .unlikeGawk(),
        awk("split and the header use it", "{ print $\"b\", split($0, parts) }")
            .options("--csv", "--header", "-F|")
            .input("a|b\n1,2|3\n")
            .prints("3 2\n")
            .unlikeGawk(),
        awk("output has commas all the same", "1")
            .options("--csv", "--csv-output", "-F;")
            .input("1,5;\"a;b\"\n")
            .prints("\"1,5\",a;b\n")
            .unlikeGawk(),
        awk("a later FS changes nothing, and that is said", "BEGIN { FS = \";\" } { print $1 }")
            .options("--csv")
            .input("a;b,c\n")
            .prints("a;b\n")
            .says("assigning FS has no effect under --csv")
            .unlikeGawk(),
        awk("a regex is no delimiter", "1")
            .options("--csv", "-F", "; *")
            .says("-F takes one character")
            .exits(1)
            .unlikeGawk());
  }

  static Stream<Case> refusals() {
    return Stream.of(
        awk("UTF-16 is named", "1")
            .options("--csv")
            .rawInput("\377\376a\0,\0b\0\n\0")
            .fails("standard input is UTF-16 text")
            .unlikeGawk(),
        awk("so it is under a header, and with no mark", "1")
            .options("--header")
            .rawInput("\0a\0b\0 \0c\0\n")
            .fails("is UTF-16 text")
            .unlikeGawk(),
        awk("a workbook is named", "1")
            .options("--csv")
            .rawInput("PK\3\4\24\0\n")
            .fails("an .xlsx file")
            .unlikeGawk(),
        awk("text may start as a binary file does", "{ print $1 }")
            .options("--csv")
            .input("ORCL,1\nPAR1,2\n")
            .prints("ORCL\nPAR1\n")
            .unlikeGawk(),
        awk("lines that end in CR alone are refused", "1")
            .options("--csv")
            .input("a,b\rc,d\r")
            .fails("end in CR alone")
            .unlikeGawk(),
        awk("an unclosed quote is placed", "{ print $1 }")
            .options("--csv")
            .input("\"a\nb\"\n\"c,d\ne\n")
            .prints("a\nb\n")
            .fails("at line 3 of standard input is never closed: a quote is lost")
            .unlikeGawk());
  }

  static Stream<Case> headers() {
    return Stream.of(
        awk(
                "columns go by name, and the header is no record",
                "{ print NR, $\"b c\"; name = \"a\"; $name = 0; print $1 }")
            .options("--csv", "--header")
            .input("a,\"b c\"\n1,2\n")
            .prints("1 2\n0\n")
            .unlikeGawk(),
        awk("each file has its own header", "{ print $\"a\" }")
            .options("--csv", "--header")
            .operands("f", "e", "g")
            .file("f", "a,b\n1,2\n")
            .file("e", "")
            .file("g", "\uFEFFb,a\r\n3,4\r\n")
            .prints("1\n4\n")
            .unlikeGawk(),
        awk(
                "PROCINFO lists the names",
                "{ for (i in PROCINFO[\"columns\"]) print PROCINFO[\"columns\"][i], $i }")
            .options("--csv", "--header")
            .input("a,b\n1,2\n")
            .prints("a 1\nb 2\n")
            .unlikeGawk());
  }

  static Stream<Case> columnNames() {
    return Stream.of(
        awk("a name wins over the number that it spells", "{ print $\"2\", $2 }")
            .options("--csv", "--header")
            .input("2,1\nx,y\n")
            .prints("x y\n")
            .unlikeGawk(),
        awk("an unknown column is named", "{ print $\"c\" }")
            .options("--csv", "--header")
            .input("a,b\n1,2\n")
            .fails("no column is named \"c\"; the header has \"a\", \"b\"")
            .unlikeGawk(),
        awk("a constant is a name though it spells a number", "{ print $\"1\" }")
            .options("--csv", "--header")
            .input("name,2\na,1\n")
            .fails("no column is named \"1\"")
            .unlikeGawk(),
        awk("so is a variable that is past the table's fields", "{ print $year }")
            .options("--csv", "--header", "-v", "year=2024")
            .input("name,2025\na,1\n")
            .fails("no column is named \"2024\"")
            .unlikeGawk(),
        awk("another variable is a field's number", "{ $to = $from; print }")
            .options("--header", "-v", "from=1", "-v", "to=3")
            .input("name 2025\na 1\n")
            .prints("a 1 a\n")
            .unlikeGawk(),
        awk("CRLF ends every line under a header", "{ print length($\"b\"), length(RT) }")
            .options("--header", "-F", "\\t")
            .input("a\tb\r\n1\tx\r\n2\ty\n3\tz\r")
            .prints("1 2\n1 1\n1 1\n")
            .unlikeGawk(),
        awk("a column that stands twice is named", "{ print $\"a\" }")
            .options("--csv", "--header")
            .input("a,a\n1,2\n")
            .fails("more than one column is named \"a\"")
            .unlikeGawk(),
        awk("lines under a header may end in CR", "1")
            .options("--header")
            .input("a b\r1 2\r")
            .prints("1 2\n")
            .unlikeGawk(),
        awk("a header works with any separator", "{ print $\"a\" }")
            .options("--header", "-F", "\\t")
            .input("\uFEFFa\tb\r\n1\t2\r\n")
            .prints("1\n")
            .unlikeGawk());
  }

  static Stream<Case> writing() {
    return Stream.of(
        awk("print quotes what needs it", "{ print $1, $2, $3, 1.5, $4 }")
            .options("--csv", "--csv-output")
            .input("\"a\",\"b,c\",\"d\"\"\",\"e\nf\"\n")
            .prints("a,\"b,c\",\"d\"\"\",1.5,\"e\nf\"\n")
            .unlikeGawk(),
        awk("a changed record is quoted as it is joined", "{ $1 = \"x,y\"; print }")
            .options("--csv", "--csv-output")
            .input("a,\"b,c\"\n")
            .prints("\"x,y\",\"b,c\"\n")
            .unlikeGawk(),
        awk("a row of one empty field is no blank line", "{ $1 = $1; print; print $1 }")
            .options("--csv", "--csv-output")
            .input("\"\"\n")
            .prints("\"\"\n\"\"\n")
            .unlikeGawk(),
        awk("quoting follows OFS", "BEGIN { OFS = \";\" } 1")
            .options("--csv", "--csv-output")
            .input("\"a,b\",c;d\n")
            .prints("a,b;\"c;d\"\n")
            .unlikeGawk(),
        awk("other input is converted", "1")
            .options("--csv-output", "-F", "\\t")
            .input("a,b\tc\n")
            .prints("\"a,b\",c\n")
            .unlikeGawk());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"reading", "delimiters", "refusals", "headers", "columnNames", "writing"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
