package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.host.RecordDivider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.util.LineReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds our line handling against Hadoop's, on seeded text that is mostly line ends. */
class TextEdgesTest {
  private static final String MARK = "\u00ef\u00bb\u00bf";

  private final JobConf conf = new JobConf();
  private final Random random = new Random(1);

  @TempDir private Path directory;

  @Test
  void aSplitHoldsTheLinesThatHadoopsReaderGives() throws IOException {
    for (int round = 0; round < 60; round++) {
      String text = (round % 3 == 0 ? MARK : "") + text(12, "a", "\r", "\n", "\r\n", "\"", MARK);
      org.apache.hadoop.fs.Path file = write(text);
      // Hadoop takes the first line to start at its mark, which matters only to a shorter split.
      int size = (text.startsWith(MARK) ? 3 : 1) + random.nextInt(6);
      for (int start = 0; start < text.length(); start += size) {
        int length = Math.min(size, text.length() - start);
        assertThat(ours(file, start, length, false))
            .as("%s from %d for %d", text, start, length)
            .isEqualTo(hadoops(file, start, length));
        // An RS that matches nothing makes one record of all the text that Streaming would pipe.
        FileSplit split = new FileSplit(file, start, length, new String[0]);
        assertThat(Splits.read(conf, split, "-v RS=z '{ printf \"%s\", $0 }'"))
            .isEqualTo(hadoops(file, start, length));
      }
    }
  }

  @Test
  void csvIsCutOnlyBetweenRows() throws IOException {
    for (int round = 0; round < 20; round++) {
      List<String> rows = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        rows.add("\"" + text(4, "a", ",", "\r", "\n", "\"\"") + "\",5\" disk");
      }
      String text = String.join(round % 2 == 0 ? "\r\n" : "\r", rows);
      org.apache.hadoop.fs.Path file = write(text);
      for (int edge = 1; edge < text.length(); edge += 1 + random.nextInt(3)) {
        String first = ours(file, 0, edge, true);
        assertThat(first).endsWith("disk\n");
        assertThat(first + ours(file, edge, text.length() - edge, true))
            .isEqualTo(String.join("\n", rows).replace("\r\n", "\n") + "\n");
      }
    }
  }

  @Test
  void aFieldTooLongToLookBackOverFailsTheEarlierSplit() throws IOException {
    org.apache.hadoop.fs.Path file = write("1,\"" + "line\n".repeat(1 << 20) + "\"\n");
    assertThatThrownBy(() -> ours(file, 0, 4_900_000, true)).hasMessageContaining("split.minsize");
  }

  @Test
  void printedLinesEndWhereHadoopEndsThem() throws IOException {
    for (int round = 0; round < 500; round++) {
      byte[] bytes = text(20, "a", "bcdefghij", "\r", "\n").getBytes(ISO_8859_1);
      List<String> lines = new ArrayList<>();
      RecordDivider splitter =
          RecordDivider.atLines(
              (line, from, to) -> lines.add(new String(line, from, to - from, ISO_8859_1)), true);
      for (int at = 0; at < bytes.length; ) {
        int count = Math.min(random.nextInt(9), bytes.length - at);
        splitter.write(bytes, at, count);
        at += count;
      }
      splitter.finish();

      List<String> expected = new ArrayList<>();
      LineReader reader = new LineReader(new ByteArrayInputStream(bytes));
      for (Text line = new Text(); reader.readLine(line) > 0; ) {
        expected.add(line.toString());
      }
      assertThat(lines).isEqualTo(expected);
    }
  }

  private String ours(org.apache.hadoop.fs.Path file, int start, int length, boolean isCsv)
      throws IOException {
    return Splits.read(
        conf, new FileSplit(file, start, length, new String[0]), isCsv ? "--csv 1" : "1");
  }

  private String hadoops(org.apache.hadoop.fs.Path file, int start, int length) throws IOException {
    StringBuilder text = new StringBuilder();
    try (LineRecordReader reader =
        new LineRecordReader(conf, new FileSplit(file, start, length, new String[0]))) {
      for (Text line = new Text(); reader.next(new LongWritable(), line); ) {
        text.append(new String(line.copyBytes(), ISO_8859_1)).append('\n');
      }
    }
    return text.toString();
  }

  private String text(int mostPieces, String... pieces) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(mostPieces + 1); i > 0; i--) {
      text.append(pieces[random.nextInt(pieces.length)]);
    }
    return text.toString();
  }

  private org.apache.hadoop.fs.Path write(String text) throws IOException {
    return new org.apache.hadoop.fs.Path(
        Files.writeString(directory.resolve("text"), text, ISO_8859_1).toUri());
  }
}
