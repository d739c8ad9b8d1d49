package io.mrawk.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.format.FilePart;
import io.mrawk.host.Host;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Failure;
import io.mrawk.run.Run;
import io.mrawk.run.Session;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.stream.FileAccess;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A program and its files, run on one thread, on several with tiny chunks, and as the tasks of a
 * job.
 */
record SplitTrial(List<String> options, String program, List<Path> files) {
  /** What a run gives that must not depend on how it is run. */
  record Result(String output, String ending) {}

  CompiledScript compile() {
    return arguments(List.of()).compile(FileAccess.within(Path.of("")), Map.of());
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
      ending = e.getMessage() + " at " + e.recordNumber() + " and " + e.inputOffset();
    } finally {
      System.clearProperty("mrawk.chunk.bytes");
    }
    return new Result(output.toString(ISO_8859_1), ending);
  }

  /** With {@code hasTable}, every task reads the first file, and only the others are split. */
  Result asJob(CompiledScript compiled, boolean hasTable, int splitBytes) throws IOException {
    List<String> operands = hasTable ? List.of(files.get(0).toString(), "-") : List.of();
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (Session reducer = run(compiled, operands, output).session(true, false).begin()) {
      List<FilePart> earlier = new ArrayList<>();
      for (Path file : files.subList(hasTable ? 1 : 0, files.size())) {
        byte[] text = Files.readAllBytes(file);
        FilePart.Opener opener =
            at -> new ByteArrayInputStream(text, (int) at, text.length - (int) at);
        for (int start = 0; start < Math.max(text.length, 1); start += splitBytes) {
          ByteArrayOutputStream printed = new ByteArrayOutputStream();
          try (Session map = run(compiled, operands, printed).session(true, false).begin()) {
            printed.reset();
            map.runSplit(
                new FilePart(opener, file.toString(), start, start + splitBytes),
                earlier,
                reducer::mergeSplit);
          }
          printed.writeTo(output);
        }
        earlier.add(new FilePart(opener, file.toString(), 0, text.length));
      }
      int status = reducer.finish();
      return new Result(output.toString(ISO_8859_1), "exit " + status);
    } catch (Failure e) {
      return new Result("", e.getMessage());
    }
  }

  private Run run(CompiledScript compiled, List<String> operands, OutputStream output) {
    Host host = new Host();
    host.output = output;
    return arguments(operands).newRun(compiled, host, FileAccess.within(Path.of("")), Path.of(""));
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
