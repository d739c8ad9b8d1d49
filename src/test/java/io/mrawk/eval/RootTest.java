package io.mrawk.eval;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.eval.hot.Specializer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RootTest {
  /** The limits are HotSpot's FreqInlineSize and C1MaxInlineSize. */
  @ParameterizedTest
  @CsvSource({"execute, 325", "round, 35"})
  void itsMethodsAreTooLongToBeInlined(String method, int limit) throws URISyntaxException {
    StringWriter listing = new StringWriter();
    String file = Path.of(Specializer.class.getResource("Root.class").toURI()).toString();
    ToolProvider.findFirst("javap")
        .orElseThrow()
        .run(new PrintWriter(listing), new PrintWriter(listing), "-p", "-c", file);
    Matcher code =
        Pattern.compile("(?s) " + method + "\\(.*?(\\d+): areturn\\R\\R")
            .matcher(listing.toString());
    assertThat(code.find()).isTrue();
    assertThat(Integer.parseInt(code.group(1))).isGreaterThanOrEqualTo(limit);
  }
}
