package io.mrawk.api;

import static io.mrawk.api.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.RecordTransformer;
import java.util.Iterator;
import java.util.List;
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
  void aCsvRowIsOneRecord() {
    try (RecordTransformer rows = run("{ print $0, 1 }").csvOutput().transformer()) {
      assertThat(rows.transform("a\n\"b")).containsExactly("\"a\n\"\"b\",1");
    }
  }

  @Test
  void readsNoMoreOfAnIteratorThanItNeeds() {
    Iterator<String> endless = Stream.iterate(1, n -> n + 1).map(String::valueOf).iterator();
    Iterator<String> results =
        run("NR == 5 { exit } NR % 2; END { print \"end\" }").transformer().transformAll(endless);
    assertThat(results.next()).isEqualTo("1");
    assertThat(endless.next()).isEqualTo("2");
    assertThat(results).toIterable().containsExactly("4", "end");
  }

  @Test
  void anIteratorOfBytesKeepsThem() {
    Iterator<byte[]> records = List.of(new byte[] {-1, 10}).iterator();
    assertThat(run("BEGIN { ORS = \"\" } 1").transformer().transformAllBytes(records))
        .toIterable()
        .containsExactly(new byte[] {-1, 10});
  }
}
