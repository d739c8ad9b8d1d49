package io.mrawk.language;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JsonTest {
  /** The input has apostrophes for quotes. */
  private static Case jsonl(String rule, String program, String input) {
    return awk(rule, program).options("--jsonl").input(input.replace('\'', '"'));
  }

  private static Case awk(String rule, String program) {
    return Case.awk(rule, program).unlikeGawk();
  }

  static Stream<Case> reading() {
    return Stream.of(
        jsonl(
                "paths are read in any order, and arrays count from 1",
                "{ print $\"t.2.k\", $\"p.a\", $\"a\", $\"t.\" 1, $(\"t.\" 1),  $\"t.3\" \"|\" }",
                "{'p':{'a':1.50},'a':9007199254740993,'t':['x',{'k':-1E+2}]}\n")
            .prints("-1E+2 1.50 9007199254740993 1 x |\n"),
        jsonl(
                "strings and keys are unescaped",
                "{ print $\"ü😀\" }",
                "{'\\u00fc\\ud83d\\ude00':'a\\t\\'\\\\\\ud83d\\ude00\\ud83d\\n'}")
            .prints("a\t\"\\😀\uFFFD\n\n"),
        jsonl(
                "missing and null are empty, and differ in type",
                "{ print $\"n\" $\"m\" $\"s.x\" \"|\" json_type(\"n\"), json_type(\"m\"), json_type() }",
                "{'n':null,'s':''}")
            .prints("|null missing object\n"),
        jsonl(
                "numbers compare as numbers and strings as text",
                "{ print ($\"n\" > 9), ($\"s\" > 9), $\"s\" + 1 }",
                "{'n':10,'s':'10'}")
            .prints("1 0 11\n"),
        jsonl(
                "booleans print as words and test as truth",
                "{ kept[1] = $\"b\"; n += $\"b\"; print $\"b\", !kept[1], $\"b\" == \"true\", n }",
                "{'b':false}\n{'b':true}\n")
            .prints("false 1 0 0\ntrue 0 1 1\n"),
        jsonl(
                "a key may hold dots, and a backslash insists on that",
                "{ print $\"a.b\", $\"a\\\\.b\", $\"x.y.z\" }",
                "{'a':{'b':1},'a.b':2,'x':0,'x.y':{'z':3}}")
            .prints("1 2 3\n"),
        jsonl(
                "blank lines, marks and CR are no data",
                "{ print NR, $0 }",
                "\uFEFF{'a':1}\r\n\r\n \t\n\uFEFF[2]\n\n")
            .prints("1 {\"a\":1}\n2 [2]\n"),
        jsonl(
                "assigning the record starts afresh, and split keeps FS",
                "{ x = $\"a\"; $0 = $\"o\"; print x, $\"a\", split(\"p q\", parts) }",
                "{'a':1,'o':{'a':2}}")
            .prints("1 2 2\n"));
  }

  static Stream<Case> dialects() {
    return Stream.of(
        jsonl(
                "of two equal keys the last counts",
                "{ print $\"a.b\" }",
                "{'a':{'b':1},'a':{'b':2}}")
            .prints("2\n"),
        jsonl(
                "NaN and Infinity are numbers",
                "{ print $\"a\" + 0, ($\"b\" < 0), json_type(\"c\") }",
                "{'a':Infinity,'b':-Infinity,'c':NaN}")
            .prints("+inf 1 number\n"),
        jsonl(
                "long whole numbers compare exactly",
                "{ print ($\"a\" == $\"b\"), ($\"a\" < $\"b\"), ($\"b\" == 812345678901234562) }",
                "{'a':812345678901234561,'b':812345678901234562}")
            .prints("0 1 1\n"),
        jsonl(
                "jq's paths count from 0",
                "{ print $\".t[1].k\", $\"t[0]\", $\".[\\\"x.y\\\"]\", $\"a[0]\" }",
                "{'t':['x',{'k':2}],'x.y':3,'a[0]':4}")
            .prints("2 x 3 4\n"));
  }

  static Stream<Case> records() {
    String each = "{ print NR, $0 }";
    String two = "1 {\"n\":1}\n2 {\"n\":2}\n";
    return Stream.of(
        jsonl("values may be joined", each, "{'n':1}{'n':2}").prints(two),
        jsonl("or end in CR alone", each, "{'n':1}\r{'n':2}\r").prints(two),
        jsonl("a pretty-printed value is one line", each, "{\n  'n':1\r\n}\n{\n\t'n':2\n}\n")
            .prints(two),
        jsonl("one array gives its elements", each, "[\n{'n':1},\n{'n':2}\n]\n").prints(two),
        jsonl("on one line too", each, "[{'n':1}, {'n':2}]\n").prints(two),
        jsonl("an empty array has no records", "END { print NR }", "[]").prints("0\n"),
        jsonl("several arrays are records", each, "[1]\n[2]\n").prints("1 [1]\n2 [2]\n"),
        jsonl("an array that is cut short fails", "END { print NR }", "[{'n':1},\n{'n':2}")
            .fails("before"));
  }

  static Stream<Case> refusals() {
    return Stream.of(
        jsonl("an error has its column", "{ x = $\"b\" }", "{'é':1;'b':2}").fails("column 7"),
        jsonl("and its record", "{ x = $\"b\" }", "{}\n{'a' 1}").fails("record 2"),
        jsonl("a line cut short is never taken for whole", "{ print $\"a\" }", "{'a':1,'b':2")
            .fails("column 13: it ends before"),
        jsonl("text after a scalar", "1", "12 monkeys").fails("more text"),
        jsonl("a record is checked though none of it is read", "END { print NR }", "{'a':1,?}")
            .fails("column 8"),
        jsonl("no element has the number 0", "{ print $\"t.0\" }", "{'t':[1]}")
            .fails("count from 1"),
        jsonl("jq's ranges are refused with our spelling", "{ print $\"t[]\" }", "{'t':[1]}")
            .fails("$\"tags.1\""),
        jsonl("too deep", "{ print $\"b\" }", "[".repeat(2000)).fails("nesting depth"),
        jsonl("there are no numbered fields", "{ print $1 }", "{}").fails("no NF or numbered"),
        jsonl("a path cannot be assigned", "{ $\"a\" = 1 }", "{}").fails("use from_json"),
        jsonl("validity can be asked", "json_valid($0) { print $\"a\" }", "{'a':[1}\n{'a':2}\nx\n")
            .prints("2\n"));
  }

  static Stream<Case> functions() {
    String record =
        "{\"s\":\"7\",\"n\":1.50,\"b\":false,\"z\":null,\"e\":[],\"o\":{\"1\":[1,{}]}}\n";
    return Stream.of(
        jsonl("a record survives an array", "{ from_json($0, r); print to_json(r) }", record)
            .prints(record),
        jsonl(
                "an object's text is not quoted again",
                "{ r[1] = $\"o\"; r[2] = $\"none\"; print to_json(r), from_json($\"e\", r) }",
                record)
            .prints("[{\"1\":[1,{}]},null] 0\n"),
        awk(
                "numbers are exact or null",
                "BEGIN { print to_json(0.1), to_json(0.1 + 0.2), to_json(2^53), to_json(log(0)),"
                    + " to_json(\"+nan\" + 0), to_json(unset) }")
            .prints("0.1 0.30000000000000004 9007199254740992 null null null\n"),
        awk("any bytes make a valid string", "{ split($0, a); print to_json(a) }")
            .rawInput("007 -1e5 1. \1\"\\\u00ff\n")
            .prints("[\"007\",-1e5,\"1.\",\"\\u0001\\\"\\\\\uFFFD\"]\n"),
        awk(
                "the names stay free",
                "function to_json(x) { return \"own\" } BEGIN { json_type = 1;"
                    + " print to_json(1), json_type, json_valid(1) }")
            .prints("own 1 1\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"reading", "dialects", "records", "refusals", "functions"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
