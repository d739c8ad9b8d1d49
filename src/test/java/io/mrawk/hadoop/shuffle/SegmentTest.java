package io.mrawk.hadoop.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.mrawk.hadoop.shuffle.segment.SegmentInput;
import io.mrawk.hadoop.shuffle.segment.SegmentReader;
import io.mrawk.hadoop.shuffle.segment.SegmentWriter;
import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.text.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentTest {
  private static final int CHECKSUM_SIZE = 4;
  private static final JobConf JOB = new JobConf();

  /** Keys and values in turn, at each size where a length grows or a block ends. */
  private static final List<String> TEXTS =
      IntStream.of(0, 0, 1, 126, 127, 128, 253, 254, 255, 256, 65_531, 65_535, 65_536, 200_000)
          .mapToObj("x"::repeat)
          .toList();

  @Test
  void writesHadoopsBytes() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (SegmentWriter writer =
        new SegmentWriter(
            new FSDataOutputStream(file, null), null, new ByteBuilder(), Reporter.NULL)) {
      for (int i = 0; i < TEXTS.size(); i += 2) {
        Text key = new Text(TEXTS.get(i));
        Text value = new Text(TEXTS.get(i + 1));
        writer.write(key.getBytes(), 0, key.getLength(), value.getBytes(), 0, value.getLength());
      }
      assertThat(writer.finish().rawLength).isEqualTo(file.size() - CHECKSUM_SIZE);
    }
    assertThat(file.toByteArray()).isEqualTo(writtenByHadoop());
  }

  @Test
  void readsHadoopsBytes() throws IOException {
    assertThat(read(writtenByHadoop())).isEqualTo(TEXTS);
  }

  @ParameterizedTest(name = "at byte {0}")
  @ValueSource(ints = {0, 1, 4, 100, 100_000, -6, -5, -1})
  void refusesDamage(int place) throws IOException {
    byte[] file = writtenByHadoop();
    file[Math.floorMod(place, file.length)] ^= 0x55;
    assertThatIOException().isThrownBy(() -> read(file));
  }

  private static byte[] writtenByHadoop() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    IFile.Writer<Text, Text> writer =
        new IFile.Writer<>(
            JOB, new FSDataOutputStream(file, null), Text.class, Text.class, null, null);
    for (int i = 0; i < TEXTS.size(); i += 2) {
      writer.append(new Text(TEXTS.get(i)), new Text(TEXTS.get(i + 1)));
    }
    writer.close();
    return file.toByteArray();
  }

  private static List<String> read(byte[] file) throws IOException {
    SegmentInput input = new SegmentInput(new ByteArrayInputStream(file), file.length, null, JOB);
    List<String> texts = new ArrayList<>();
    try (SegmentReader reader = new SegmentReader(input, file.length - CHECKSUM_SIZE)) {
      while (reader.next()) {
        byte[] bytes = reader.bytes;
        texts.add(OddKeys.string(bytes, VarInt.skip(bytes, reader.keyAt), reader.keyEnd));
        texts.add(OddKeys.string(bytes, VarInt.skip(bytes, reader.keyEnd), reader.valueEnd));
      }
    }
    return texts;
  }
}
