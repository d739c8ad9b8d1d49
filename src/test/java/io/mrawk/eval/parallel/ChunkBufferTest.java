package io.mrawk.eval.parallel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.Awk;
import io.mrawk.Source;
import io.mrawk.eval.Interpreter;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.Host;
import io.mrawk.runtime.record.FilePart;
import io.mrawk.runtime.record.Format;
import io.mrawk.runtime.record.JsonLines;
import io.mrawk.runtime.record.Lines;
import io.mrawk.runtime.record.RecordReader;
import io.mrawk.text.Language;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The collector is the judge: it frees an array only if nothing at all has kept a slice of it. */
class ChunkBufferTest {
  /** It fills most of the buffer, as a slice must if {@code compact} is to leave it there. */
  private static final String RECORD = "{\"a\": \"" + "é".repeat(200) + "\", \"b\": 7 }\n";

  private static final int CAPACITY = 600;

  private Worker worker;
  private PartEnd end;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ print; print $2, length($2), substr($2, 99, 1), index($2, \",\"), tolower($2) }",
        "{ $3 = $2; $0 = $2 }",
        "{ $3 = $2 }",
        "{ sum[$0] += $4; seen[$2]; nested[$1][$2]++ }",
        "{ text = $2; line = $0; ending = RT }",
        "{ split($0, parts); split($0, others, /:/, gaps); patsplit($0, words, /[^ ]+/) }",
        "{ delete kept; kept[$0] = $0; kept[1][2] = $0; for (key in kept) last = key }",
        "{ match($0, /(é+)/, groups); copy = gensub(/x/, $1, 1); sub(/x/, $1) }",
        "{ print $1 ~ $2, split($1, parts, $2), match($1, $2); gsub($2, $1) }",
        "{ printf $0; print sprintf($2), strftime($2, 0) }",
        "function same(text, local) { local = text; return local } { print same($0) }",
        "{ from_json($0, object); print to_json(object) }",
        "{ switch ($2) { case /x/: print; default: print $2 $2 $1 < $0 } }"
      })
  void nothingKeepsASliceOfTheBuffer(String script) throws IOException {
    assertFreed(run(script, Lines.PLAIN));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ text = $\"a\"; print $\"b\" }", "{ name = $\"a\"; print $name }"})
  void nothingKeepsASliceOfJson(String script) throws IOException {
    assertFreed(run(script, JsonLines.FORMAT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ last[$1] = $2 }", "{ all = all $2 }", "$2 > most { most = $2 }"})
  void aBufferThatUpdatesPointIntoIsNotUsedAgain(String script) throws IOException {
    ChunkBuffer buffer = new ChunkBuffer(CAPACITY);
    run(script, Lines.PLAIN, buffer);
    assertThat(buffer.bytes()).isNull();
  }

  private void assertFreed(WeakReference<byte[]> array) {
    System.gc();
    assertThat(end.records()).isOne();
    assertThat(array.get() == null).as("the array is freed").isTrue();
  }

  private WeakReference<byte[]> run(String script, Format format) throws IOException {
    ChunkBuffer buffer = new ChunkBuffer(CAPACITY);
    run(script, format, buffer);
    assertThat(buffer.bytes()).startsWith(RECORD.getBytes(UTF_8));
    return new WeakReference<>(buffer.bytes());
  }

  private void run(String script, Format format, ChunkBuffer buffer) throws IOException {
    Program program =
        new Program(
            Awk.compile(Source.of("test.awk", script)).facts(), Language.GAWK, Optimization.OFF);
    assertThat(program.plan().obstacle()).isNull();
    OutputStream nowhere = OutputStream.nullOutputStream();
    InputStream nothing = InputStream.nullInputStream();
    Host host =
        new Host(nothing, nowhere, nowhere, Map.of(), Map.of(), null, null, false, false, null);
    Dialect dialect = new Dialect(true, Language.GAWK, format, 0, false, false, Lines.PLAIN, false);
    Control control = new Control();
    worker = new Worker(new Interpreter(program, host, dialect, control).state(), nowhere, control);
    worker.state.updates = new UpdateLog();
    byte[] text = RECORD.getBytes(UTF_8);
    RecordReader reader =
        new FilePart(offset -> new ByteArrayInputStream(text), "part", 0, text.length)
            .open(worker.state.settings.recordSeparator(), 0, 1, buffer.bytes(), control);
    end = buffer.takeBack(worker.state, worker.run(reader, 0, 0));
  }
}
