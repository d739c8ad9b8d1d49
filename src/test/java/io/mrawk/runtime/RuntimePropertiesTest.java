package io.mrawk.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.format.RecordReader;
import io.mrawk.format.line.BlankSplitter;
import io.mrawk.format.line.ByteSplitter;
import io.mrawk.format.line.FieldSplitter;
import io.mrawk.format.line.Fields;
import io.mrawk.format.line.Lines;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tuned structures against plain models of them, on seeded random work. */
class RuntimePropertiesTest {
  private final Random random = new Random(1);

  private String text(String alphabet, int longest) {
    StringBuilder text = new StringBuilder();
    int[] letters = alphabet.codePoints().toArray();
    for (int left = random.nextInt(longest + 1); left > 0; left--) {
      text.appendCodePoint(letters[random.nextInt(letters.length)]);
    }
    return text.toString();
  }

  /** A slice with separators around it, which must not be seen. */
  private Str slice(String text) {
    byte[] bytes = (", " + text + " ,x".repeat(random.nextInt(30))).getBytes(UTF_8);
    return new Str(bytes, 2, 2 + text.getBytes(UTF_8).length);
  }

  @ParameterizedTest(name = "keys up to {0}, {1}% of them text")
  @CsvSource({"40, 0", "3000, 0", "100000, 0", "300, 1", "3000, 50"})
  void anArrayBehavesAsAMap(int range, int textShare) {
    AwkArray array = new AwkArray();
    Map<String, Double> model = new HashMap<>();
    for (int step = 0; step < 40_000; step++) {
      String key =
          random.nextInt(100) < textShare
              ? text("0-a", 20)
              : Integer.toString(random.nextInt(range));
      int cell = array.cell(slice(key), false);
      assertThat(cell == AwkArray.ABSENT ? null : array.numberAt(cell)).isEqualTo(model.get(key));
      if (random.nextInt(10) < (step / 5000 % 2 == 0 ? 2 : 9)) {
        array.remove(cell);
        model.remove(key);
      } else {
        array.put(slice(key), Value.of(step));
        model.put(key, (double) step);
      }
      if (step % 2500 == 0) {
        List<String> keys = new ArrayList<>();
        for (Keys all = array.keys(); all.hasNext(); ) {
          keys.add(all.next().toString());
        }
        assertThat(keys).hasSize(model.size());
        assertThat(new HashSet<>(keys)).isEqualTo(model.keySet());
      }
    }
  }

  @Test
  void splittingInStepsFindsEveryField() {
    for (int round = 0; round < 3000; round++) {
      String line =
          "x" + text(round % 2 == 0 ? "ab, \t\né" : "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, ", 200);
      assertThat(splitInSteps(line, new ByteSplitter(','))).containsExactly(line.split(",", -1));
      assertThat(splitInSteps(line, BlankSplitter.INSTANCE))
          .containsExactly(line.split("[ \t\n]+"));
    }
  }

  private List<String> splitInSteps(String line, FieldSplitter splitter) {
    Str text = slice(line);
    Fields fields = new Fields();
    fields.set(text.bytes, text.start, text.end);
    while (!fields.complete) {
      splitter.split(fields, fields.count + 1 + random.nextInt(12));
    }
    List<String> found = new ArrayList<>();
    for (int field = 1; field <= fields.count; field++) {
      found.add(fields.value(field).toString());
    }
    return found;
  }

  @Test
  void cursorsAgreeWithCountingAfresh() {
    Characters characters = new Characters(true);
    for (int round = 0; round < 200; round++) {
      Str whole = slice(text(round % 4 == 0 ? "ab" : "aaaé漢😀", 300));
      Str text = whole;
      for (int step = 0; step < 50; step++) {
        int[] model = text.toString().codePoints().toArray();
        int skip = Math.min(random.nextInt(step % 3 == 0 ? 3 : 320), model.length);
        int count = random.nextBoolean() ? Integer.MAX_VALUE : random.nextInt(320);
        Str part = characters.substring(text, skip, count);
        assertThat(characters.length(text)).isEqualTo(model.length);
        assertThat(part.toString())
            .isEqualTo(new String(model, skip, Math.min(count, model.length - skip)));
        text = part.isEmpty() || random.nextInt(4) == 0 ? whole : part;
      }
    }
  }

  @Test
  void aStringThatGrowsByAnyBytesIsCountedRightly() {
    Characters characters = new Characters(true);
    byte[] bytes = text("aaaé漢😀", 3000).concat("x".repeat(400)).getBytes(UTF_8);
    for (int end = 0; end < bytes.length; end += random.nextInt(6)) {
      Str text = new Str(bytes, 0, end);
      int length = Utf8.count(bytes, 0, end);
      assertThat(characters.length(text)).isEqualTo(length);
      assertThat(characters.substring(text, length / 2, 1).start)
          .isEqualTo(Utf8.advance(bytes, 0, end, length / 2));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "7, true",
    "-12345678, true",
    "123456789, true",
    "123456789012345, true",
    "1234567:, false",
    "12345678x, false",
    "1.5, false",
    "07, false",
    "-0, false",
    "-, false"
  })
  void aKeyIsAnIntegerOnlyIfItIsSpeltAsOne(String key, boolean isInteger) {
    AwkArray array = new AwkArray();
    array.put((long) Numbers.parse(key.getBytes(UTF_8), 0, key.length()), Value.of(1));
    assertThat(array.cell(slice(key), false) != AwkArray.ABSENT).isEqualTo(isInteger);
  }

  @Test
  void positionsHoldForManySlicesOfBrokenTextInAnyOrder() {
    Characters characters = new Characters(true);
    byte[][] arrays = new byte[9][];
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = text(i == 0 ? "ab" : "aaaé漢😀", 3000).concat("x".repeat(400)).getBytes(UTF_8);
      for (int damage = 0; damage < i * i; damage++) {
        arrays[i][random.nextInt(arrays[i].length)] = (byte) random.nextInt(256);
      }
    }
    for (int round = 0; round < 3000; round++) {
      byte[] bytes = arrays[random.nextInt(arrays.length)];
      int start = random.nextInt(bytes.length);
      Str text = new Str(bytes, start, start + random.nextInt(bytes.length - start + 1));
      int length = Utf8.count(bytes, text.start, text.end);
      assertThat(characters.length(text)).isEqualTo(length);
      for (int skip :
          new int[] {
            random.nextInt(length + 1), random.nextInt(length + 1), length / 2 + 3, length / 2
          }) {
        Str part = characters.substring(text, skip, 2);
        assertThat(part.start).isEqualTo(Utf8.advance(bytes, text.start, text.end, skip));
        assertThat(part.end).isEqualTo(Utf8.advance(bytes, part.start, text.end, 2));
      }
    }
  }

  @ParameterizedTest(name = "RS of \"{0}\"")
  @ValueSource(strings = {"\n", "", "\n+b?", "ab|abab"})
  void recordsDoNotDependOnHowInputArrives(String separator) throws IOException {
    for (int round = 0; round < 20; round++) {
      byte[] input = text("aab\n", 12_000).getBytes(UTF_8);
      InputStream dribble =
          new ByteArrayInputStream(input) {
            @Override
            public synchronized int read(byte[] bytes, int offset, int length) {
              return super.read(bytes, offset, Math.min(length, 1 + random.nextInt(3)));
            }
          };
      assertThat(records(dribble, separator))
          .isEqualTo(records(new ByteArrayInputStream(input), separator));
    }
  }

  private static List<Str> records(InputStream input, String separator) throws IOException {
    Control control = new Control();
    Lines lines = new Lines(new Regexes(0, true, Language.GAWK, control), Language.GAWK);
    lines.separateRecordsBy(Str.of(separator));
    RecordReader reader = new RecordReader(input, "input", control);
    List<Str> records = new ArrayList<>();
    while (lines.separator().next(reader)) {
      records.add(reader.record());
      records.add(reader.terminator());
    }
    return records;
  }
}
