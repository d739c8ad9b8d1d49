package io.mrawk.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LetterCaseTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({"@AZ[`az{, @az[`az{, @AZ[`AZ{", "Éж中x, éж中x, ÉЖ中X", "straße, straße, STRAßE"})
  void changesOneCharacterForOne(String text, String lower, String upper) {
    assertThat(LetterCase.lower(Str.of(text), true)).hasToString(lower);
    assertThat(upper(Str.of(text), true)).hasToString(upper);
  }

  @Test
  void leavesInvalidBytesAlone() {
    Str text = new Str(new byte[] {(byte) 0xC9, 'A', (byte) 0xC3});
    assertThat(LetterCase.lower(text, true).toByteArray()).containsExactly(0xC9, 'a', 0xC3);
  }

  private static Str upper(Str text, boolean utf8) {
    ByteBuilder out = new ByteBuilder();
    out.appendAscii("kept");
    out.append(text);
    LetterCase.convert(out, 4, true, utf8);
    Str converted = out.take(4);
    assertThat(out.take(0)).hasToString("kept");
    return converted;
  }

  @Property(seed = "1")
  void byteModeChangesOnlyAscii(@ForAll @Size(min = 2, max = 40) byte[] bytes) {
    Str text = new Str(bytes, 1, bytes.length - 1);
    byte[] expected = text.toByteArray();
    for (int i = 0; i < expected.length; i++) {
      expected[i] = (byte) Character.toUpperCase(expected[i]);
    }
    assertThat(upper(text, false).toByteArray()).isEqualTo(expected);
  }
}
