package io.mrawk.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.Awk;
import io.mrawk.AwkExpression;
import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.AwkValue;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rows of Java values, into a script and out of it. */
class RowsTest {
  private final List<List<Object>> printed = new ArrayList<>();

  private AwkRun collecting(String script) {
    return Scripts.run(script)
        .outputRows(
            row -> printed.add(row.stream().map(AwkValue::toJava).collect(Collectors.toList())));
  }

  private static Map<String, Object> order(String city, Object total) {
    Map<String, Object> order = new LinkedHashMap<>();
    order.put("city", city);
    order.put("total", total);
    return order;
  }

  private static void push(AwkRun run, Object... rows) {
    try (AwkSession session = run.start()) {
      Stream.of(rows).forEach(session::pushRow);
      session.finish();
    }
  }

  @Test
  void namedColumnsServeListsAndMaps() {
    push(
        collecting("$\"total\" > 5 { print $\"city\", $2 / 3, NF } END { print NR }")
            .columns("city", "total"),
        List.of("Lima, Peru", 10),
        Map.of("total", 9.0, "city", "Oslo", "other", 1),
        Map.of("city", "Rome"));
    assertThat(printed)
        .containsExactly(
            List.of("Lima, Peru", 10.0 / 3, 2.0), List.of("Oslo", 3.0, 2.0), List.of(3.0));
  }

  @Test
  void mapsNameTheirOwnColumns() {
    push(
        collecting("{ print $\"total\", PROCINFO[\"columns\"][1] }"),
        order("a", 1),
        order("b", 2),
        Map.of("total", 3));
    assertThat(printed)
        .containsExactly(List.of(1.0, "city"), List.of(2.0, "city"), List.of(3.0, "total"));
  }

  @Test
  void theFirstRowMayBeTheHeader() {
    push(collecting("{ print NR, $\"b\" }").header(), List.of("a", "b"), List.of(1, 2));
    assertThat(printed).containsExactly(List.of(1.0, 2.0));
  }

  @Test
  void aRowIsAnOrdinaryRecord() {
    String script =
        "BEGIN { OFS = \"-\" } /a-1/ { $\"tax\" = 0.5; print; $0 = \"x y z\"; print } END { print $0 \"\" }";
    push(collecting(script).printHeader(), order("a", 1), order("b", 2.5));
    assertThat(printed)
        .containsExactly(
            List.of("city", "total", "tax"),
            List.of("a", 1.0, 0.5),
            List.of("x", "y", "z"),
            List.of("b-2.5"));
  }

  @Test
  void valuesKeepTheirKinds() {
    push(
        collecting("{ print; print typeof($1), typeof($4) }"),
        Arrays.asList(0.1, 1234567890123456789L, List.of(1, "x"), null, true));
    assertThat(printed)
        .containsExactly(
            Arrays.asList(0.1, "1234567890123456789", "[1,\"x\"]", null, 1.0),
            List.of("number", "unassigned"));
  }

  @Test
  void rowsArePrintedAsCsv() {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    push(Scripts.run("1").csvOutput().printHeader().output(text), order("Lima, Peru", 1.5));
    assertThat(text.toString(UTF_8)).isEqualTo("city,total\n\"Lima, Peru\",1.5\n");
  }

  @Test
  void getlineTakesRowsAndText() {
    try (AwkSession session = collecting("{ getline next_one; print $1, next_one }").start()) {
      session.pushRow(List.of(1));
      session.pushRow(List.of(2, "b"));
      session.push("3 c");
      session.push("4");
    }
    assertThat(printed).containsExactly(List.of(1.0, "2 b"), List.of("3", "4"));
  }

  @Test
  void otherOutputKeepsItsPlaceAmongTheRows() {
    collecting(
            "function f() { print 0, 1; return 2 } { printf \"a b\\nc\"; print 1, 2; print $2, f(); print }")
        .input("x y\n")
        .execute();
    assertThat(printed)
        .containsExactly(
            List.of("a b"),
            List.of("c1 2"),
            List.of(0.0, 1.0),
            List.of("y", 2.0),
            List.of("x", "y"));
  }

  @Test
  void aBadRowPrintsNothing() {
    List<String> bad = new ArrayList<>();
    push(
        collecting("{ print $1; printf \"text\\n\"; print 1 / $2 }")
            .allowBadRecords(1, e -> bad.add(new String(e.record(), UTF_8))),
        List.of("a", 0),
        List.of("b", 4));
    assertThat(printed).containsExactly(List.of("b"), List.of("text"), List.of(0.25));
    assertThat(bad).containsExactly("a 0");
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> push(collecting("1"), "text"))
        .hasMessageContaining("a List, a Map or a record");
    assertThatThrownBy(() -> push(collecting("1").columns("a"), List.of(1, 2)))
        .hasMessageContaining("2 values for 1 columns");
    assertThatThrownBy(() -> push(collecting("$\"sum\""), order("a", 1)))
        .hasMessageContaining("no column is named \"sum\"");
  }

  @Test
  void anExpressionReadsARow() {
    AwkExpression large = Awk.compileExpression("$\"total\" > 5");
    assertThat(large.evaluate(order("a", 9)).asBoolean()).isTrue();
    assertThat(large.evaluateRow(order("a", 3)).asBoolean()).isFalse();
    assertThat(large.evaluateRow(List.of(9), run -> run.columns("total")).asBoolean()).isTrue();
    assertThat(Awk.compileExpression("$2 * NF").evaluateRow(List.of("a", 4)).asNumber())
        .isEqualTo(8);
    assertThat(Awk.compileExpression("NF + total").evaluate(order("a", 9)).asNumber()).isEqualTo(9);
  }

  @Test
  void pushedTextIsReadOnTheCallersThread() {
    Set<Thread> threads = new HashSet<>();
    AwkRun run = collecting("{ print $\"b\" here() }").csv().skipLines(1).header();
    try (AwkSession session =
        run.function("here", none -> threads.add(Thread.currentThread()) ? "" : "").startOnText()) {
      "title\na,b\n1,\"x\ny\"\n2,z"
          .chars()
          .forEach(letter -> session.push(String.valueOf((char) letter)));
      assertThat(printed).containsExactly(List.of("x\ny"));
      session.finish();
    }
    assertThat(printed).endsWith(List.of("z"));
    assertThat(threads).containsExactly(Thread.currentThread());
  }
}
