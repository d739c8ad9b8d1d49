package io.mrawk.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.Optimization;
import io.mrawk.format.FilePart;
import io.mrawk.host.Host;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Failure;
import io.mrawk.run.Run;
import io.mrawk.run.ScriptFiles;
import io.mrawk.run.Session;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.stream.FileAccess;
import io.mrawk.text.Str;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program and its files, run on one thread, on several with tiny chunks, and as the tasks of a
 * job.
 */
record SplitTrial(List<String> options, String program, List<Path> files, List<Run> runs) {
  SplitTrial(List<String> options, String program, List<Path> files) {
    this(options, program, files, new ArrayList<>());
  }

  /** What a run gives that must not depend on how it is run. */
  record Result(String output, String ending) {
    Result sorted() {
      return new Result(output.lines().sorted().collect(Collectors.joining("\n")), ending);
    }
  }

  /** One script in ten has its nodes copied at once, as they are in a long run. */
  CompiledScript compile() {
    return arguments(List.of())
        .compile(
            new ScriptFiles(FileAccess.within(Path.of("")), Map.of()),
            program.length() % 10 == 0 ? Optimization.EAGER : Optimization.ADAPTIVE);
  }

  Result onThreads(CompiledScript compiled, int threads, int chunkBytes) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    System.setProperty("mrawk.chunk.bytes", Integer.toString(chunkBytes));
    String ending;
    try {
      Run run = run(compiled, files.stream().map(Path::toString).toList(), output);
      run.options.set(Option.THREADS, Integer.toString(threads));
      ending = "exit " + run.execute();
    } catch (Failure e) {
      // On threads, a step that fails shows its record as it was read.
      boolean hasSteps = !compiled.plan(Way.THREADS, false).steps().isEmpty();
      String message =
          hasSteps ? e.getMessage().replaceFirst("(\n  at record .*?): .*", "$1") : e.getMessage();
      ending = message + " at " + e.recordNumber + " and " + e.inputOffset;
    } finally {
      System.clearProperty("mrawk.chunk.bytes");
    }
    return new Result(output.toString(ISO_8859_1), ending);
  }

  /** A block on its way to a reducer. */
  private record Shuffled(Str key, Str block) {
    boolean isFor(int reducer, int reducers) {
      String own = key.toString().substring(0, key.toString().indexOf(0));
      return own.isEmpty() || Math.floorMod(own.hashCode(), reducers) == reducer;
    }
  }

  /**
   * With {@code hasTable}, every task reads the first file, and only the others are split. With no
   * reducers asked for, one holds all the state.
   */
  Result asJob(CompiledScript compiled, boolean hasTable, int splitBytes, int reducers)
      throws IOException {
    List<String> operands = hasTable ? List.of(files.get(0).toString(), "-") : List.of();
    Way way = reducers == 0 ? Way.ONE_REDUCER : Way.BY_KEY;
    try {
      List<Shuffled> shuffle = new ArrayList<>();
      String ofMaps = runMaps(compiled, operands, way, splitBytes, shuffle);
      shuffle.sort(Comparator.comparing(Shuffled::key));
      StringBuilder output = new StringBuilder();
      int status = 0;
      for (int number = 0; number < Math.max(reducers, 1); number++) {
        int own = number;
        Iterator<Str> blocks =
            shuffle.stream()
                .filter(each -> each.isFor(own, reducers))
                .flatMap(each -> Stream.of(each.key, each.block))
                .iterator();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (Session reducer = run(compiled, operands, printed).session(true, false).begin()) {
          reducer.mergeSplits(
              way,
              () -> blocks.hasNext() ? blocks.next() : null,
              own,
              Math.max(reducers, 1),
              own == 0 ? () -> {} : printed::reset);
          output.append(printed.toString(ISO_8859_1)).append(own == 0 ? ofMaps : "");
          printed.reset();
          status = reducer.finish();
        }
        output.append(printed.toString(ISO_8859_1));
      }
      return new Result(output.toString(), "exit " + status);
    } catch (Failure e) {
      return new Result("", e.getMessage());
    }
  }

  private String runMaps(
      CompiledScript compiled,
      List<String> operands,
      Way way,
      int splitBytes,
      List<Shuffled> shuffle)
      throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    List<FilePart> earlier = new ArrayList<>();
    int number = 0;
    for (Path file : files.subList(operands.isEmpty() ? 0 : 1, files.size())) {
      byte[] text = Files.readAllBytes(file);
      FilePart.Opener opener =
          at -> new ByteArrayInputStream(text, (int) at, text.length - (int) at);
      for (int start = 0; start < Math.max(text.length, 1); start += splitBytes) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (Session map = run(compiled, operands, printed).session(true, false).begin()) {
          printed.reset();
          map.runSplit(
              way,
              number++,
              new FilePart(opener, file.toString(), start, start + splitBytes),
              earlier,
              (key, block) -> shuffle.add(new Shuffled(key.copy(), block.copy())));
        }
        printed.writeTo(output);
      }
      if (text.length > 0) {
        earlier.add(new FilePart(opener, file.toString(), 0, text.length));
      }
    }
    return output.toString(ISO_8859_1);
  }

  private Run run(CompiledScript compiled, List<String> operands, OutputStream output) {
    Host host = new Host();
    host.output = output;
    runs.add(
        arguments(operands).newRun(compiled, host, FileAccess.within(Path.of("")), Path.of("")));
    return runs.get(runs.size() - 1);
  }

  private CommandLine arguments(List<String> operands) {
    return CommandLine.parse(
        Stream.of(options, List.of(program), operands).flatMap(List::stream).toList());
  }

  String describe() throws IOException {
    StringBuilder text = new StringBuilder(options + "\n" + program);
    for (Path file : files) {
      text.append("file: ").append(Files.readString(file).replace("\n", "\\n")).append('\n');
    }
    return text.toString();
  }
}
