package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.PackedText;
import io.mrawk.runtime.compression.Compression;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each runs with a cap on its heap and on its processor time. */
class LargeCasesIT {
  @TempDir Path directory;

  private Shell.Outcome capped(int megabytes, String line) throws Exception {
    return Shell.run(directory, "ulimit -t 60; export MRAWK_OPTS=-Xmx" + megabytes + "m; " + line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      64 => $1 % 30000 == 5 { n += split(sprintf("%400000d", 1), p, "") } END { print n } => 4400000
      112 => { a[$1] = $1 } END { print length(a) }                                       => 330000
      """)
  void whatFitsTheHeapOnOneThreadFitsOnMany(int megabytes, String script, String output)
      throws Exception {
    String line = "seq -f %040.0f 330000 > in; mrawk --threads 8 '" + script + "' in";
    assertThat(capped(megabytes, line)).isEqualTo(Shell.printing(output + "\n"));
  }

  @Test
  void filesAreUnpackedAheadOnlyIfTheirDecodersFit() throws Exception {
    String lines = "a line of text\n".repeat(200_000);
    Files.writeString(
        directory.resolve("a.bz2"), PackedText.of(Compression.BZIP2, lines), ISO_8859_1);
    Files.write(
        directory.resolve("a.xz"), withLargeDictionary(PackedText.of(Compression.XZ, lines)));
    String count = "mrawk --threads 8 'END { print NR }' ";
    assertThat(capped(12, count + "a.bz2 ./a.bz2 .//a.bz2 ././a.bz2 .//./a.bz2"))
        .isEqualTo(Shell.printing("1000000\n"));
    assertThat(capped(300, count + "a.xz ./a.xz ././a.xz")).isEqualTo(Shell.printing("600000\n"));
  }

  /** Makes the first block's header ask for 128 MB, which an encoder would need a gigabyte for. */
  private static byte[] withLargeDictionary(String xz) {
    ByteBuffer file = ByteBuffer.wrap(xz.getBytes(ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);
    file.put(16, (byte) 30);
    CRC32 checksum = new CRC32();
    checksum.update(file.array(), 12, 8);
    return file.putInt(20, (int) checksum.getValue()).array();
  }

  static Stream<Arguments> belowTheLimits() {
    return Stream.of(
        arguments(
            64,
            "mrawk 'function f(n) { return n ? 1 + f(n - 1) : 0 } BEGIN { print f(50000) }'",
            "50000"),
        arguments(
            400, "head -c 100000000 /dev/zero | mrawk '{ print length($0), NF }'", "100000000 1"),
        arguments(
            256,
            "yes a | head -n 5000000 | tr '\\n' ' ' | mrawk '{ $2 = 1; print NF, length }'",
            "5000000 9999999"),
        arguments(
            128,
            """
            mrawk 'BEGIN { while (++i < 20000) print "$1 != " i " { v" i " = $1 * 2; n++ }" }' > s
            echo 'END { print n }' >> s; echo 7 | mrawk -f s
            """,
            "19998"),
        arguments(
            400, "head -c 100000000 /dev/zero > f; mrawk '{ print length($0) }' f", "100000000"),
        arguments(
            64,
            "mrawk 'BEGIN { for (i = 0; i < 9000; i++) r = r i \"[.]example[.]com|\"; r = r \"x\"; while (n++ < 2e7) m += \"\" ~ r; print m }'",
            "0"),
        arguments(
            64,
            "mrawk 'BEGIN { IGNORECASE = 1; while (n++ < 2e6) { s = s \"x\"; m += s > \"X\" } print m }'",
            "1999999"),
        arguments(
            128,
            "echo \"[[$(seq -s, 400000)]]\" | mrawk --jsonl '{ for (i = 400000; i; i--) s += $(i \"\"); print s }'",
            "80000200000"),
        arguments(
            128,
            "seq 2 | mrawk --header '{ while (i++ < 200000) $(\"c\" i) = i; print NF }'",
            "200001"),
        arguments(
            32,
            "seq 1000000 > f; mrawk 'BEGIN { while (n++ < 200) s += getline < ((p = p \"./\") \"f\"); print s }'",
            "200"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void belowTheLimits(int megabytes, String line, String output) throws Exception {
    assertThat(capped(megabytes, line)).isEqualTo(Shell.printing(output + "\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo | mrawk '{ while (1) a[n++] = n \"\" }'",
        "mrawk 'function f(a) { while (1) a[n++][1] } BEGIN { f() }'",
        "mrawk 'BEGIN { while (1) ENVIRON[n++ \"x\"][1] }'",
        "mrawk 1 /dev/zero",
        "yes 'x = y + 1' | head -n 1000000 > s; mrawk -f s"
      })
  void aFullHeapSaysSoInOneLine(String line) throws Exception {
    Shell.Outcome outcome = capped(32, line);
    assertThat(outcome.errors()).matches("mrawk: error: out of memory in a heap of \\d+ MB.*\n");
    assertThat(outcome.status()).isEqualTo(2);
  }
}
