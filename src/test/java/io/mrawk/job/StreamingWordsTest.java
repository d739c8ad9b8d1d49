package io.mrawk.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamingWordsTest {
  static Stream<Arguments> splitsAsStreamingDoes() {
    return Stream.of(
        arguments("awk  -f m.awk ", List.of("awk", "-f", "m.awk")),
        arguments("-F'\\t'", List.of("-F", "\\t")),
        arguments("-v x='a b'", List.of("-v", "x=", "a b")),
        arguments("-F ''", List.of("-F")),
        arguments("\"{print \\\"a\\\"}\"", List.of("{print \\", "a\\", "}")),
        arguments("'{ print \"a\" }'", List.of("{ print \"a\" }")),
        arguments("a\tb | c", List.of("a\tb", "|", "c")),
        arguments("a 'b c", List.of("a", "b c")));
  }

  @ParameterizedTest
  @MethodSource
  void splitsAsStreamingDoes(String command, List<String> words) {
    assertThat(StreamingWords.split(command)).isEqualTo(words);
  }

  static Stream<Arguments> namesTheRepair() {
    return Stream.of(
        arguments("awk -v OFS='\\t' 1", "quote the whole word: 'OFS=\\t'"),
        arguments("awk -vx=\"a b\" 1", "quote the whole word: \"-vx=a b\""),
        arguments("awk --field-separator=',' 1", "'--field-separator=,'"),
        arguments("awk -F '' 1", "write -v FS="),
        arguments("awk \"{print \\\"a\\\"}\"", "other kind of quote"));
  }

  @ParameterizedTest
  @MethodSource
  void namesTheRepair(String command, String repair) {
    assertThat(StreamingWords.misquoting(command).orElseThrow()).contains(repair);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "awk -F'|' -v 'a=b c' 1",
        "awk -v x='' 1",
        "awk -F='{ print }'",
        "awk -v x= '{ print }'"
      })
  void acceptsQuotingThatWorks(String command) {
    assertThat(StreamingWords.misquoting(command)).isEmpty();
  }
}
