package io.mrawk.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
  @Test
  void honoursQuotesAndExpandsNothing() {
    assertThat(ShellWords.split("-v OFS='\\t' -F$'\\001' '' \"{ print $1 \\\"|\\\" }\" a\\ b *"))
        .containsExactly("-v", "OFS=\\t", "-F\u0001", "", "{ print $1 \"|\" }", "a b", "*");
  }

  @Test
  void refusesAnOpenQuote() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ShellWords.split("-f 'm.awk"))
        .withMessageContaining("never closed");
  }

  @Property(seed = "1", tries = 300)
  void joinedWordsSplitBackAndFitInXml(
      @ForAll
          List<@Chars({'a', '7', ' ', '\'', '"', '\\', '$', '\n', '\r', 1, 'é'}) String> words) {
    String text = ShellWords.join(words);
    assertThat(ShellWords.split(text)).isEqualTo(words);
    assertThat(text).doesNotContainPattern("\\p{Cntrl}");
  }
}
