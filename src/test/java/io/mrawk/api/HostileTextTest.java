package io.mrawk.api;

import static io.mrawk.api.Scripts.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.Awk;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.CompileException;
import io.mrawk.RunException;
import io.mrawk.Source;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Any text is either accepted or refused with a place; it never brings out an internal error. */
class HostileTextTest {
  private static final AwkProgram FIELDS =
      Awk.compile(Source.of("a", "{ for (i = 1; i <= NF; i++) printf \"<%s>\", $i; print NF }"));

  @Provide
  Arbitrary<String> scripts() {
    String words =
        "BEGIN END function f( f a $ 1 .5e { } { } ( ) [ ] , ; \n \r \\ \" / # @ :: = += ++ - ! ~ ^ < >"
            + " | |& && ? : in if else for while do switch case print printf getline delete return"
            + " next split( sub( length NF SYMTAB @include é \0";
    return Arbitraries.of(words.split(" "))
        .list()
        .ofMaxSize(12)
        .map(list -> String.join(" ", list));
  }

  @Property(seed = "1", tries = 1000)
  void aScriptCompilesOrGetsADiagnostic(@ForAll("scripts") String text, @ForAll boolean inAction) {
    try {
      Source source = Source.of("a", inAction ? "{" + text + "}" : text);
      assertThat(Awk.compile(source).syntaxTree()).isNotNull();
    } catch (CompileException e) {
      assertThat(e.diagnostics()).allMatch(found -> found.line() > 0 && !found.code().isEmpty());
    }
  }

  @Provide
  Arbitrary<String> tables() {
    return Arbitraries.strings().withChars("a,\"\r\n é").ofMaxLength(30);
  }

  @Property(seed = "1", tries = 500)
  void csvReadsTheSameHoweverItArrives(@ForAll("tables") String text) {
    InputStream trickle =
        new ByteArrayInputStream(text.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            return super.read(bytes, offset, 1);
          }
        };
    assertThat(outcome(FIELDS.newRun().input(trickle)))
        .isEqualTo(outcome(FIELDS.newRun().input(text)));
  }

  private static String outcome(AwkRun run) {
    try {
      return output(run.csv());
    } catch (RunException e) {
      assertThat(e).hasNoCause();
      return e.diagnostic().message();
    }
  }
}
