package io.mrawk.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.AwkRun;
import io.mrawk.FileLocator;
import io.mrawk.PackedText;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.runtime.compression.UnpackException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedInputTest {
  private static final String LINES = "one 1\ntwo 2\n".repeat(20);

  @TempDir private Path directory;

  private static String unpack(Compression format, String bytes) throws IOException {
    try (InputStream in = format.unpack(new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  private Path write(String name, String bytes) throws IOException {
    return Files.write(directory.resolve(name), bytes.getBytes(ISO_8859_1));
  }

  private Path gzip(String name, String text) throws IOException {
    return write(name, PackedText.of(Compression.GZIP, text));
  }

  /** Runs a script on the operands that BEGIN puts in ARGV. */
  private AwkRun run(String script, String operands) {
    return Scripts.trusted(
        "BEGIN { ARGC = 1 + split(\"" + operands + "\", ARGV, \" \") }" + script, directory);
  }

  @ParameterizedTest
  @EnumSource
  void readsEveryMemberAndPassesOverPadding(Compression format) throws IOException {
    String member = PackedText.of(format, LINES);
    assertThat(unpack(format, member + PackedText.of(format, "") + member + "\0\0\0\0"))
        .isEqualTo(LINES + LINES);
  }

  @ParameterizedTest
  @EnumSource
  void refusesAFileThatStopsAnywhereWithinAMember(Compression format) throws IOException {
    String member = PackedText.of(format, LINES);
    for (int length = 1; length < member.length(); length++) {
      String cut = member + member.substring(0, length);
      assertThatThrownBy(() -> unpack(format, cut), "at %d", length)
          .isInstanceOf(UnpackException.class)
          .hasMessageEndingWith("is cut short");
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SNAPPY") // It has no checksum.
  void refusesDamageGarbageAndPlainText(Compression format) throws IOException {
    String member = PackedText.of(format, LINES);
    StringBuilder damaged = new StringBuilder(member);
    damaged.setCharAt(member.length() / 2, (char) (member.charAt(member.length() / 2) ^ 0x55));
    assertThatThrownBy(() -> unpack(format, damaged.toString()))
        .isInstanceOf(UnpackException.class);
    assertThatThrownBy(() -> unpack(format, member + "?")).hasMessageContaining("other bytes");
    assertThatThrownBy(() -> unpack(format, LINES)).hasMessageContaining("though its name ends");
  }

  @ParameterizedTest
  @EnumSource(names = {"ZSTD", "LZ4"})
  void passesOverSkippableFrames(Compression format) throws IOException {
    String note = "P*M\30\2\0\0\0hi";
    assertThat(unpack(format, note + PackedText.of(format, LINES) + note)).isEqualTo(LINES);
  }

  @Test
  void refusesSnappyWhoseLengthsDisagree() throws IOException {
    assertThat(unpack(Compression.SNAPPY, "\0\0\0\2\0\0\0\4\2\4a\n")).isEqualTo("a\n");
    assertThatThrownBy(() -> unpack(Compression.SNAPPY, "\0\0\0\1\0\0\0\4\2\4a\n"))
        .hasMessageContaining("the Snappy data is damaged");
    assertThatThrownBy(() -> unpack(Compression.SNAPPY, LINES))
        .hasMessageContaining("though its name ends");
  }

  @Test
  void readsHadoopsLz4BlocksOnlyIfTheyAreWhole() throws IOException {
    String block = "\0\0\0\4" + "\0\0\0\3\40a\n" + "\0\0\0\3\40b\n";
    assertThat(unpack(Compression.LZ4, block + block + "\0\0\0\0")).isEqualTo("a\nb\na\nb\n");
    for (int length = 1; length < block.length(); length++) {
      String cut = block.substring(0, length);
      assertThatThrownBy(() -> unpack(Compression.LZ4, cut)).hasMessageEndingWith("is cut short");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void readsOperandsInOrder(int threads) throws IOException {
    for (Compression format : Compression.values()) {
      write("f" + format.suffix, PackedText.of(format, format + "\n"));
    }
    gzip("big.gz", LINES.repeat(10_000));
    write("plain", "text\n");
    String script = "NF == 1 { print FILENAME, $0 x } END { print NR }";
    String operands = "f.gz big.gz f.bz2 plain x=! f.xz big.gz f.zst f.lz4 f.gz";
    assertThat(Scripts.output(run(script, operands).threads(threads)))
        .isEqualTo(
            "f.gz GZIP\nf.bz2 BZIP2\nplain text\nf.xz XZ!\nf.zst ZSTD!\nf.lz4 LZ4!\nf.gz GZIP!\n"
                + "800007\n");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aBadFileFailsOnlyTheScriptThatReachesIt(int threads) throws IOException {
    gzip("a.gz", "a\nb\n");
    write("bad.gz", PackedText.of(Compression.GZIP, "c\n") + "garbage");
    String operands = "a.gz bad.gz missing.gz";
    assertThat(Scripts.output(run("{ print; exit }", operands).threads(threads))).isEqualTo("a\n");
    assertThat(Scripts.output(run("{ ARGV[2] = \"a.gz\"; ARGC = 3 } 1", operands).threads(threads)))
        .isEqualTo("a\nb\na\nb\n");
    assertThat(Scripts.output(run("{ print; nextfile }", "a.gz bad.gz").threads(threads)))
        .isEqualTo("a\nc\n");
    assertThat(Scripts.failure(run("1", operands).threads(threads)))
        .hasMessageContaining("cannot read bad.gz: other bytes follow the gzip data");
  }

  @Test
  void readsALaterFileAsItIsWhenItsTurnComes() throws IOException {
    gzip("a.gz", "a\n");
    gzip("b.gz", "old\n");
    AwkRun run =
        run("NR == 1 { rewrite() } 1", "a.gz b.gz")
            .threads(2)
            .function(
                "rewrite",
                arguments -> {
                  try {
                    return gzip("b.gz", "rewritten\n").toString();
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                });
    assertThat(Scripts.output(run)).isEqualTo("a\nrewritten\n");
  }

  @Test
  void opensOnlyWhatTheHostGrants() throws IOException {
    Path secret = gzip("secret.gz", "secret\n");
    AwkRun run =
        Scripts.run("{ ARGV[ARGC++] = other }")
            .variable("other", secret.toString())
            .input(gzip("a.gz", "a\n"))
            .threads(2);
    assertThat(Scripts.failure(run)).hasMessageContaining("may not open files");
  }

  @Test
  void getlineUnpacksATableAndNeverTakesDamageForItsEnd() throws IOException {
    String script = "BEGIN { while ((getline line < \"t.gz\") > 0) n++; print n }";
    gzip("t.gz", LINES);
    assertThat(Scripts.output(Scripts.trusted(script, directory))).isEqualTo("40\n");
    write("t.gz", PackedText.of(Compression.GZIP, LINES).substring(0, 25));
    assertThat(Scripts.failure(Scripts.trusted(script, directory)))
        .hasMessageContaining("cannot read t.gz: the gzip data is cut short");
  }

  @Test
  void standardInputStaysRaw() throws IOException {
    byte[] bytes = PackedText.of(Compression.BZIP2, LINES).getBytes(ISO_8859_1);
    AwkRun run = Scripts.run("{ print substr($0, 1, 3); exit }");
    assertThat(Scripts.output(run.input(new ByteArrayInputStream(bytes)))).isEqualTo("BZh\n");
  }

  @Test
  void aCompressedFileIsNotEditedInPlace() throws IOException {
    Path file = gzip("a.gz", LINES);
    byte[] before = Files.readAllBytes(file);
    AwkRun run =
        Scripts.run("@include \"inplace\"\nBEGIN { ARGV[ARGC++] = \"a.gz\" } 1")
            .allowFiles(FileLocator.in(directory));
    assertThat(Scripts.failure(run)).hasMessageContaining("it is compressed");
    assertThat(file).hasBinaryContent(before);
  }
}
