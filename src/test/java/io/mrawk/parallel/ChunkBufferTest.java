package io.mrawk.parallel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.Program;
import io.mrawk.eval.RunState;
import io.mrawk.format.FilePart;
import io.mrawk.format.PartSource;
import io.mrawk.host.Host;
import io.mrawk.run.CommandLine;
import io.mrawk.run.ScriptFiles;
import io.mrawk.runtime.Control;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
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
        "{ last[$1] = $2; all = all $2 } $2 > most { most = $2; print }",
        "{ from_json($0, object); print to_json(object) }",
        "{ switch ($2) { case /x/: print; default: print $2 $2 $1 < $0 } }"
      })
  void nothingKeepsASliceOfTheBuffer(String script) throws IOException {
    assertFreed(run(script, false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ text = $\"a\"; print $\"b\" }", "{ name = $\"a\"; print $name }"})
  void nothingKeepsASliceOfJson(String script) throws IOException {
    assertFreed(run(script, true));
  }

  private void assertFreed(WeakReference<byte[]> array) {
    System.gc();
    assertThat(end.records()).isOne();
    assertThat(array.get() == null).as("the array is freed").isTrue();
  }

  private WeakReference<byte[]> run(String script, boolean isJson) throws IOException {
    ChunkBuffer buffer = new ChunkBuffer(CAPACITY);
    run(script, isJson, buffer);
    assertThat(buffer.bytes()).startsWith(RECORD.getBytes(UTF_8));
    return new WeakReference<>(buffer.bytes());
  }

  private void run(String script, boolean isJson, ChunkBuffer buffer) throws IOException {
    CommandLine line = CommandLine.parse(isJson ? List.of("--jsonl", script) : List.of(script));
    Program program = line.compile(new ScriptFiles(Path::of, Map.of()), Optimization.OFF).program;
    SplitProgram split = new SplitProgram(program, Optimization.OFF, Way.THREADS, false);
    assertThat(split.plan().obstacle()).isNull();
    Control control = new Control();
    RunState holder = new RunState(program, new Host(), line.options, control);
    worker = new Worker(holder, split, OutputStream.nullOutputStream(), control);
    byte[] text = RECORD.getBytes(UTF_8);
    FilePart part = new FilePart(offset -> new ByteArrayInputStream(text), "part", 0, text.length);
    PartSource source = new PartSource(part, 1, worker.state.streams.sources, control);
    source.openAfter(worker.state.streams.sources.newLayout(), 0, buffer.bytes());
    end = buffer.takeBack(worker.state, worker.run(source, 0, 0));
  }
}
