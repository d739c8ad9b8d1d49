package io.mrawk.hadoop.shuffle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;

/** Keys and key-field options that reach Hadoop's corners. A character stands for one byte. */
final class OddKeys {
  private OddKeys() {}

  static Arbitrary<String> decimals() {
    return Combinators.combine(
            Arbitraries.of("", "", "-"),
            Arbitraries.of("0", "00", "1", "01", "001", "2", "9", "10", "12", "012", "120", "100"),
            Arbitraries.of("", "", "", ".0", ".00", ".5", ".50", ".05", ".51"))
        .as((sign, whole, fraction) -> sign + whole + fraction);
  }

  static Arbitrary<String> fields() {
    Arbitrary<String> bytes =
        Arbitraries.strings().withChars("ab019-.+e \0\1\2\177\200\377").ofMaxLength(4);
    Arbitrary<String> special =
        Arbitraries.of(
            "",
            "\344\270\255",
            "\344\270",
            "\300\200",
            "\340\200\200",
            "\355\240\200",
            "\360\237\230\200",
            "\364\220\200\200",
            "abcdefg",
            "abcdefgh",
            "7".repeat(130),
            "7".repeat(300));
    return Arbitraries.oneOf(decimals(), decimals(), bytes, special);
  }

  static Arbitrary<String> keys() {
    return fields().list().ofMaxSize(4).map(fields -> String.join("\t", fields));
  }

  static Arbitrary<String> options() {
    Arbitrary<String> flags = Arbitraries.of("", "", "n", "r", "nr");
    Arbitrary<String> field =
        Combinators.combine(
                Arbitraries.of("-k", "-k "),
                Arbitraries.of("1", "1", "2", "3", "1.2", "2.3"),
                flags,
                Arbitraries.of("", ",0", ",1", ",1", ",2", ",2", ",3", ",1.1", ",2.2", ",2.0"),
                flags)
            .as((option, from, early, to, late) -> option + from + early + to + late);
    Arbitrary<String> word =
        Arbitraries.oneOf(field, field, field, Arbitraries.of("-n", "-r", "-nr", "-rn", " "));
    return word.list().ofMaxSize(3).map(words -> String.join(" ", words));
  }

  /** Loads no default resources, which would take most of a property's time. */
  static JobConf emptyJob() {
    JobConf job = new JobConf(false);
    job.setMapOutputKeyClass(Text.class);
    return job;
  }

  static Text text(String bytes) {
    return new Text(bytes.getBytes(ISO_8859_1));
  }

  static String string(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  static byte[] serialised(String bytes) {
    DataOutputBuffer out = new DataOutputBuffer();
    try {
      text(bytes).write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.copyOf(out.getData(), out.getLength());
  }
}
