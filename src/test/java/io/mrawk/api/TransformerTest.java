package io.mrawk.api;

import static io.mrawk.api.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.RecordTransformer;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TransformerTest {
  @Test
  void testsRecordsByAPattern() {
    try (RecordTransformer filter = run("BEGIN { print \"title\" } $2 > 5").transformer()) {
      assertThat(Stream.of("a 1", "b 9", "c 5").filter(filter::test)).containsExactly("b 9");
    }
  }

  @Test
  void returnsWhatEachRecordPrints() {
    String script = "BEGIN { print 0 } { for (i = 1; i <= NF; i++) print $i } END { printf NR }";
    try (RecordTransformer words = run(script).transformer()) {
      assertThat(words.transform("a b")).containsExactly("0", "a", "b");
      assertThat(words.transform("")).isEmpty();
      assertThat(words.transform(new byte[] {-1})).containsExactly(new byte[] {-1});
      assertThat(words.finish()).containsExactly("3");
    }
  }

  @Test
  void theLinesOfASavedCsvFileMayBePushed() {
    try (RecordTransformer rows = run("{ print $1 $2 \"|\" }").csv().transformer()) {
      assertThat(rows.transform("\ufeff\"a\",b\r")).containsExactly("ab|");
    }
    try (RecordTransformer rows = run("{ print $\"a\" }").header().transformer()) {
      assertThat(rows.transform("\ufeffa b\r")).isEmpty();
      assertThat(rows.transform("1 2\r")).containsExactly("1");
    }
  }

  @Test
  void halfOfACsvRowIsAnError() {
    try (RecordTransformer rows = run("{ print $2 }").csv().continueAfterErrors().transformer()) {
      assertThatThrownBy(() -> rows.transform("a,\"b")).hasMessageContaining("never closed");
      assertThat(rows.transform("c,5\" disk")).containsExactly("5\" disk");
    }
  }

  @Test
  void aCsvRowIsOneRecord() {
    try (RecordTransformer rows = run("{ print $0, 1 }").csvOutput().transformer()) {
      assertThat(rows.transform("a\n\"b")).containsExactly("\"a\n\"\"b\",1");
    }
  }

  @Test
  void readsAnIteratorABatchAtATime() {
    Iterator<String> endless = Stream.iterate(1, n -> n + 1).map(String::valueOf).iterator();
    Iterator<String> results =
        run("NR == 1005 { exit } NR % 500 == 1; END { print \"end\" }")
            .transformer()
            .transformAll(endless);
    assertThat(results.next()).isEqualTo("1");
    assertThat(endless.next()).isEqualTo("1001");
    assertThat(results).toIterable().containsExactly("501", "1002", "end");
  }

  @Test
  void anErrorComesInItsPlaceAmongTheResults() {
    Iterator<String> results =
        run("{ print 6 / $1 } END { print NR }")
            .continueAfterErrors()
            .transformer()
            .transformAll(List.of("1", "0", "2", "0").iterator());
    assertThat(results.next()).isEqualTo("6");
    assertThatThrownBy(results::next).hasMessageContaining("at record 2");
    assertThat(results.next()).isEqualTo("3");
    assertThatThrownBy(results::next).hasMessageContaining("at record 4");
    assertThat(results).toIterable().containsExactly("4");
  }

  @Test
  void recordsOfAnyLengthSurviveTheirBatch() {
    List<String> records =
        IntStream.range(0, 900).mapToObj(i -> "x".repeat(i * i % 70_000) + i).toList();
    Iterator<String> results =
        run("NR > 1 { print last } { last = $0 } END { print last }")
            .transformer()
            .transformAll(records.iterator());
    assertThat(results).toIterable().isEqualTo(records);
  }

  @Test
  void orsDividesAsItStoodWhenEachRecordWasPrinted() {
    Iterator<String> results =
        run("{ ORS = NR % 2 ? \";\" : \"\\n\" } 1")
            .transformer()
            .transformAll(List.of("a\nb", "c;d").iterator());
    assertThat(results).toIterable().containsExactly("a\nb", "c;d");
  }

  @Test
  void anIteratorOfBytesKeepsThem() {
    Iterator<byte[]> records = List.of(new byte[] {-1, 10}).iterator();
    assertThat(run("BEGIN { ORS = \"\" } 1").transformer().transformAllBytes(records))
        .toIterable()
        .containsExactly(new byte[] {-1, 10});
  }
}
