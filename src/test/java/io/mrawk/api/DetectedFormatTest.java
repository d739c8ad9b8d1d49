package io.mrawk.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.AwkRun;
import io.mrawk.PackedText;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.runtime.compression.DetectedInput;
import io.mrawk.text.BlockInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file's format goes by its first bytes, and a printed file's by its name. */
class DetectedFormatTest {
  private static final String TAR = "name" + "\0".repeat(253) + "ustar\0" + "00" + "\0".repeat(300);

  @TempDir private Path directory;

  private Path write(String name, String bytes) throws IOException {
    return Files.write(directory.resolve(name), bytes.getBytes(ISO_8859_1));
  }

  private AwkRun run(String script) {
    return Scripts.trusted(script, directory);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SNAPPY") // It has no mark.
  void theNameDoesNotMatter(Compression format) throws IOException {
    Path bare = write("bare", PackedText.of(format, "a\n"));
    Path misnamed = write("b.xz", PackedText.of(format, "b\n"));
    Path plain = write("c.gz", "c\n");
    for (int threads : List.of(1, 2)) {
      AwkRun run = run("1; END { getline < \"bare\"; print }").threads(threads);
      assertThat(Scripts.output(run.input(bare).input(plain).input(misnamed)))
          .isEqualTo("a\nc\nb\na\n");
    }
    assertThat(Scripts.failure(run("@include \"inplace\"\n1").input(bare)))
        .hasMessageContaining("it is compressed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x^2 + 1\n",
        "x\1y\0z\n",
        "x",
        "(",
        "BZh91\n",
        "BZh\0a\0",
        "]\0\0abcdefghijklmnop\0",
        "PK\n",
        "070701\0a\0"
      })
  void textMayStartAsAMarkDoes(String text) throws IOException {
    AwkRun run = run("{ printf \"%s%s\", $0, RT }").input(write("in", text));
    assertThat(Scripts.output(run)).isEqualTo(text);
  }

  static Stream<Arguments> unreadable() throws IOException {
    return Stream.of(
        Arguments.of("PK\3\4\24\0", "a zip archive"),
        Arguments.of(TAR, "a tar archive"),
        Arguments.of(PackedText.of(Compression.GZIP, TAR), "gzip data is a tar archive"),
        Arguments.of("\37\235\220a\304\0", "(.Z)"),
        Arguments.of("]\0\0\200\0" + "\377".repeat(8) + "\0a", "lzma"),
        Arguments.of(PackedText.of(Compression.GZIP, "PAR1\25\4\n\0"), "is a Parquet file"),
        Arguments.of("(\265/\375\0\250\1\0\0", "zstd -dc --long=31"),
        Arguments.of("(\265/\375\240\0\0\0\10", "zstd -dc --long=31"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void unreadable(String bytes, String words) throws IOException {
    Path file = write("in", bytes);
    assertThat(Scripts.failure(run("1").input(file))).hasMessageContaining(words);
    assertThat(Scripts.failure(run("BEGIN { getline < \"in\" }"))).hasMessageContaining(words);
  }

  @Test
  void aPipeIsAskedForMoreOnlyWithinAMark() throws IOException {
    InputStream packed =
        new ByteArrayInputStream(PackedText.of(Compression.BZIP2, "a\n").getBytes(ISO_8859_1));
    InputStream byteByByte =
        new BlockInput() {
          @Override
          protected int readSome(byte[] into, int offset, int length) throws IOException {
            return packed.read(into, offset, 1);
          }
        };
    assertThat(DetectedInput.of(byteByByte, "pipe")).hasContent("a\n");

    InputStream later = new ByteArrayInputStream(new byte[9]);
    InputStream lines =
        new SequenceInputStream(new ByteArrayInputStream(new byte[] {'B', '\n'}), later);
    assertThat(DetectedInput.of(lines, "pipe").read(new byte[99])).isEqualTo(2);
    assertThat(later.available()).isEqualTo(9);
  }

  private static String bgzfBlock(String text) throws IOException {
    String data = PackedText.of(Compression.GZIP, text).substring(10);
    return "\37\213\10\4\0\0\0\0\0\377\6\0BC\2\0" + (char) (data.length() + 17) + "\0" + data;
  }

  @Test
  void bgzfNeedsItsEndBlock() throws IOException {
    assertThat(Scripts.output(run("1").input(write("a", bgzfBlock("a\n") + bgzfBlock("")))))
        .isEqualTo("a\n");
    assertThat(Scripts.failure(run("1").input(write("b", bgzfBlock("a\n")))))
        .hasMessageContaining("lacks its end block");
  }

  @ParameterizedTest
  @EnumSource
  void printCompresses(Compression format) throws IOException {
    String script =
        """
        BEGIN {
          print "old" > f; close(f)
          print "a" > f; fflush(f); print "b" > f; close(f)
          printf "" >> f; close(f)
          printf "%1100000s\\n", "c" >> f
          printf "" > ("empty" f)
        }""";
    Scripts.output(run(script).variable("f", format.suffix));
    try (InputStream text = format.unpack(Files.newInputStream(directory.resolve(format.suffix)));
        InputStream empty =
            format.unpack(Files.newInputStream(directory.resolve("empty" + format.suffix)))) {
      assertThat(new String(text.readAllBytes(), ISO_8859_1))
          .isEqualTo("a\nb\n" + " ".repeat(1_099_999) + "c\n");
      assertThat(empty).isEmpty();
    }
  }

  @Test
  void compressedDataIsNotAppendedToText() throws IOException {
    Path file = write("a.gz", "a\n");
    assertThat(Scripts.failure(run("BEGIN { print 1 >> \"a.gz\" }")))
        .hasMessageContaining("not in the format");
    assertThat(file).hasContent("a\n");
  }
}
