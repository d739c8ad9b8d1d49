package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records, fields and what separates them. */
class RecordTest {
  static Stream<Case> fields() {
    return Stream.of(
        awk("blanks at either end make no field", "{ print NF, $1, $NF }")
            .input(" a\tb  c \n \n")
            .prints("3 a c\n0   \n"),
        awk("CR is data", "{ print length($2) }").input("a b\r\n").prints("2\n"),
        awk("one character separates literally", "{ print NF, $3 }")
            .options("-F", "|")
            .input("a||b|\n")
            .prints("4 b\n"),
        awk("an empty record has no fields", "{ print NF }")
            .options("-F,")
            .input("\n,\n")
            .prints("0\n2\n"),
        awk("a longer FS is a regex", "{ print NF, $2, $3 }")
            .options("-F", "[0-9]*")
            .input("1a22b\n")
            .prints("3 a b\n"),
        awk("an empty FS separates characters", "BEGIN { FS = \"\" } { print NF, $2 }")
            .input("aéb\n")
            .prints("3 é\n"),
        awk("a new FS waits for the next record", "{ FS = \":\"; print $1 }")
            .input("a:b c\nd:e f\n")
            .prints("a:b\nd\n"),
        awk(
                "fields are found on both sides of 64 bytes",
                "{ $0 = sprintf(\"%63s %70s %s\", \"a\", \"b\", \"c\"); print $1, $3, NF }")
            .input("x\n")
            .prints("a c 3\n"),
        awk("a negative field is an error", "{ print $(NF - 2) }")
            .input("a\n")
            .fails("there is no field $-1"),
        awk(
                "FPAT says what a field is",
                "BEGIN { FPAT = \"[^,]*|\\\"[^\\\"]*\\\"\" } { print NF, $2, $4 }")
            .input("a,\"b,c\",,d\n")
            .prints("4 \"b,c\" d\n"),
        awk(
                "FIELDWIDTHS counts characters, and may skip",
                "BEGIN { FIELDWIDTHS = \"2 1:2 *\" } { print NF, $1, $2, $3 }")
            .input("aécdefg\na\n")
            .prints("3 aé de fg\n1 a  \n"),
        awk("a bad width is named", "BEGIN { FIELDWIDTHS = \"2 x\" }").fails("cannot contain 'x'"));
  }

  static Stream<Case> assignment() {
    return Stream.of(
        awk(
                "assigning past NF pads with empty fields",
                "BEGIN { OFS = \",\" } { $4 = \"d\"; print; print NF }")
            .input("a b\n")
            .prints("a,b,,d\n4\n"),
        awk(
                "lowering NF drops trailing fields",
                "{ $3 = \"x\"; NF = 2; print; NF = 3; print $0 \"|\" }")
            .input("a b c\n")
            .prints("a b\na b |\n"),
        awk("assigning the record splits it again", "{ $2 = \"x y\"; print NF; $0 = $0; print NF }")
            .input("a b\n")
            .prints("2\n3\n"),
        awk(
                "the record is joined with the OFS of the assignment",
                "{ OFS = \"-\"; $1 = $1; OFS = \":\"; print; print $1, $2 }")
            .input("a  b\n")
            .prints("a-b\na:b\n"),
        awk("a field keeps all of a number", "{ $1 = 1 / 3; print; print $1 * 3e9 }")
            .input("a\n")
            .prints("0.333333\n1000000000\n"),
        awk("an assignment ends with its record", "NR == 1 { $2 = \"x\" } { print $2 }")
            .input("a b\nc d\n")
            .prints("x\nd\n"),
        awk(
                "a kept field outlives its record",
                "NR == 1 { x = $1; a[$2] = $0 } END { print x, a[\"b\"] }")
            .input("a b\nc d\n")
            .prints("a a b\n"),
        awk(
                "sub on a field joins the record only if it matches",
                "{ sub(/z/, \"\", $1); print; sub(/a/, \"z\", $1); print }")
            .input("a  b\n")
            .prints("a  b\nz b\n"),
        awk("NR and FNR can be set", "{ NR += 10; print NR, FNR }")
            .input("a\nb\n")
            .prints("11 1\n22 2\n"),
        awk("NF cannot be negative", "BEGIN { NF = -1 }").fails("NF cannot be negative"));
  }

  static Stream<Case> records() {
    return Stream.of(
        awk("the last record needs no newline", "{ print NR, $0 }")
            .input("a\nb")
            .prints("1 a\n2 b\n"),
        awk("RS may be any character", "BEGIN { RS = \";\" } { print NF }")
            .input("a\nb;c;")
            .prints("2\n1\n"),
        awk(
                "an empty RS means paragraphs",
                "BEGIN { RS = \"\"; FS = \":\" } { print NF, length(RT) }")
            .input("\n\na:b\nc\n\n\nd\n")
            .prints("3 3\n1 1\n"),
        awk(
                "a longer RS is a regex, and RT is what it matched",
                "BEGIN { RS = \"[0-9]+\" } { print $0, RT }")
            .input("a12b3c")
            .prints("a 12\nb 3\nc \n"),
        awk("a new RS applies to the next read", "{ print; RS = \",\" }")
            .input("a,b\nc,d")
            .prints("a,b\nc\nd\n"),
        awk("bytes that are not UTF-8 pass through", "{ print $2, length($2), toupper($1) }")
            .rawInput("a\377 \260\241\n")
            .printsRaw("\260\241 2 A\377\n")
            .unlikeGawk(),
        awk("NUL is data", "{ print length($1), $1 }").input("a\000b c\n").prints("3 a\000b\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"fields", "assignment", "records"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
