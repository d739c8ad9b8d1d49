package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mrawk.PackedText;
import io.mrawk.hadoop.codec.Codecs;
import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The splits of a bzip2 file, as our line reader and Hadoop's read them through our codec. */
class DamagedSplitsTest {
  private static final String BLOCK_MARK = bits("1AY&SY");
  private static final String END_MARK = bits("\027rE8P\220");
  private static final int HEADER_BITS = 32;
  private static final List<String> PIECES = List.of("a\nb", "c\r", "\nd\n", "e", "f\r", "g\nh\n");
  private static final String LINES = "a\nbc\nd\nef\ng\nh\n";

  private final JobConf conf = new JobConf();

  @TempDir private Path directory;

  DamagedSplitsTest() {
    Codecs.addToLookup(conf);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyLineIsReadOnceWhereverTheEdgesLie(boolean byHadoop) throws IOException {
    // An older reader repeats a line after one that spans a whole block and ends in CR at an edge.
    assumeTrue(!byHadoop || VersionUtil.compareVersions(VersionInfo.getVersion(), "3.3.5") >= 0);
    String stream = stream(blocks(PIECES), blocks(PIECES));
    String file = PackedText.of(Compression.BZIP2, "") + stream + stream + "\0\0";
    for (int size : new int[] {3, 29, 64, 1000}) {
      assertThat(read(file, size, byHadoop)).as("splits of %d", size).isEqualTo(LINES + LINES);
    }
    assertThat(read("", 1, byHadoop)).isEmpty();
  }

  @Test
  void aBlockMayHoldTheBitsOfAMark() throws IOException {
    // A block's header lists the bytes of its text, in one word of 16 bits for each 16 values.
    StringBuilder line = new StringBuilder();
    for (int bit = 0; bit < BLOCK_MARK.length(); bit++) {
      line.append(BLOCK_MARK.charAt(bit) == '1' ? Character.toString('@' + bit) : "");
    }
    List<String> blocks = blocks(List.of(line + "\n", "last\n"));
    assertThat(blocks.get(0).indexOf(BLOCK_MARK, 1)).isPositive();
    int edge = (HEADER_BITS + blocks.get(0).length()) / Byte.SIZE;
    assertThat(read(stream(blocks, blocks), edge, false)).isEqualTo(line + "\nlast\n");
  }

  @Test
  void aLongStreamIsCheckedInSeveralSteps() throws IOException {
    Random random = new Random(1);
    StringBuilder noise = new StringBuilder();
    random.ints(90_000, ' ', 256).forEach(value -> noise.append((char) value));
    List<String> blocks = new ArrayList<>();
    for (String block : blocks(List.of(noise + "\n", noise + "!\n"))) {
      blocks.addAll(Collections.nCopies(7, block));
    }
    blocks.addAll(blocks(List.of("a\nb\n")));
    String file = stream(blocks, blocks);
    // Damage within the first block is for its own split to find, and would fail a full unpacking.
    org.apache.hadoop.fs.Path path = write(flipped(file, 5000));
    assertThat(ours(new FileSplit(path, file.length() - 100, 100, new String[0]))).isEqualTo("b\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCutFailsSomeSplit(boolean byHadoop) throws IOException {
    String file = stream(blocks(PIECES), blocks(PIECES));
    for (int length = 1; length < file.length(); length += byHadoop ? 7 : 2) {
      String cut = file.substring(0, length);
      assertThatThrownBy(() -> read(cut, 70, byHadoop), "at %d", length)
          .hasMessageEndingWith("the bzip2 data is cut short");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 1000})
  void aLostBlockOrMarkFailsSomeSplit(int size) throws IOException {
    List<String> whole = blocks(PIECES);
    for (int i = 0; i < whole.size(); i++) {
      List<String> lost = new ArrayList<>(whole);
      String block = lost.remove(i);
      assertThatThrownBy(() -> read(stream(lost, whole), size, false))
          .hasMessageContaining("the bzip2 data is damaged");
      lost.add(i, "1" + block.substring(1));
      assertThatThrownBy(() -> read(stream(lost, whole), size, false))
          .hasMessageContaining("the bzip2 data is damaged");
    }
  }

  @Test
  void aChangedByteFailsSomeSplitOrChangesNothing() throws IOException {
    String stream = stream(blocks(PIECES.subList(0, 3)), blocks(PIECES.subList(0, 3)));
    for (int at = 0; at < 2 * stream.length(); at += 3) {
      try {
        assertThat(read(flipped(stream + stream, at), 100, false))
            .as("at %d", at)
            .isEqualTo("a\nbc\nd\n".repeat(2));
      } catch (IOException failure) {
        assertThat(failure).hasMessageContaining("bzip2");
      }
    }
  }

  private String read(String file, int size, boolean byHadoop) throws IOException {
    org.apache.hadoop.fs.Path path = write(file);
    StringBuilder text = new StringBuilder();
    for (int start = 0; start == 0 || start < file.length(); start += size) {
      FileSplit split =
          new FileSplit(path, start, Math.min(size, file.length() - start), new String[0]);
      text.append(byHadoop ? hadoops(split) : ours(split));
    }
    return text.toString();
  }

  private String ours(FileSplit split) throws IOException {
    return Splits.read(conf, split, "1");
  }

  private String hadoops(FileSplit split) throws IOException {
    StringBuilder text = new StringBuilder();
    try (LineRecordReader reader = new LineRecordReader(conf, split)) {
      for (Text line = new Text(); reader.next(new LongWritable(), line); ) {
        text.append(line).append('\n');
      }
    }
    return text.toString();
  }

  private org.apache.hadoop.fs.Path write(String file) throws IOException {
    return new org.apache.hadoop.fs.Path(
        Files.writeString(directory.resolve("a.bz2"), file, ISO_8859_1).toUri());
  }

  /** The bits of a block for each text. */
  private static List<String> blocks(List<String> texts) throws IOException {
    List<String> blocks = new ArrayList<>();
    for (String text : texts) {
      String stream = bits(PackedText.of(Compression.BZIP2, text));
      blocks.add(stream.substring(HEADER_BITS, stream.lastIndexOf(END_MARK)));
    }
    return blocks;
  }

  /** A stream of some blocks, which ends with the checksum of {@code summed}. */
  private static String stream(List<String> blocks, List<String> summed) {
    int checksum = 0;
    for (String block : summed) {
      String ofBlock = block.substring(BLOCK_MARK.length(), BLOCK_MARK.length() + Integer.SIZE);
      checksum = Integer.rotateLeft(checksum, 1) ^ Integer.parseUnsignedInt(ofBlock, 2);
    }
    String stored = Long.toBinaryString(1L << Integer.SIZE | Integer.toUnsignedLong(checksum));
    String bits =
        bits("BZh1") + String.join("", blocks) + END_MARK + stored.substring(1) + "0000000";
    StringBuilder bytes = new StringBuilder();
    for (int at = 0; at + Byte.SIZE <= bits.length(); at += Byte.SIZE) {
      bytes.append((char) Integer.parseInt(bits, at, at + Byte.SIZE, 2));
    }
    return bytes.toString();
  }

  private static String bits(String bytes) {
    StringBuilder bits = new StringBuilder();
    bytes.chars().forEach(value -> bits.append(Integer.toBinaryString(0x100 | value), 1, 9));
    return bits.toString();
  }

  private static String flipped(String file, int at) {
    return file.substring(0, at) + (char) (file.charAt(at) ^ 0x10) + file.substring(at + 1);
  }
}
