package io.mrawk.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.AwkArguments;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.FileLocator;
import io.mrawk.RunException;
import io.mrawk.runtime.record.FilePart;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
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

  AwkProgram compile() {
    return arguments(List.of()).compile(FileLocator.in(Path.of("")), Map.of());
  }

  Result onThreads(AwkProgram compiled, int threads, int chunkBytes) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    System.setProperty("mrawk.chunk.bytes", Integer.toString(chunkBytes));
    String ending;
    try {
      ending =
          "exit "
              + run(compiled, files.stream().map(Path::toString).toList())
                  .threads(threads)
                  .output(output)
                  .execute()
                  .exitStatus();
    } catch (RunException e) {
      ending = e.getMessage() + " at " + e.recordNumber() + " and " + e.inputOffset();
    } finally {
      System.clearProperty("mrawk.chunk.bytes");
    }
    return new Result(output.toString(ISO_8859_1), ending);
  }

  /** With {@code hasTable}, every task reads the first file, and only the others are split. */
  Result asJob(AwkProgram compiled, boolean hasTable, int splitBytes) throws IOException {
    List<String> operands = hasTable ? List.of(files.get(0).toString(), "-") : List.of();
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    try (AwkSession reducer = run(compiled, operands).output(output).start()) {
      List<FilePart> earlier = new ArrayList<>();
      for (Path file : files.subList(hasTable ? 1 : 0, files.size())) {
        byte[] text = Files.readAllBytes(file);
        FilePart.Opener opener =
            at -> new ByteArrayInputStream(text, (int) at, text.length - (int) at);
        for (int start = 0; start < Math.max(text.length, 1); start += splitBytes) {
          ByteArrayOutputStream printed = new ByteArrayOutputStream();
          try (AwkSession map = run(compiled, operands).output(printed).start()) {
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
      int status = reducer.finish().exitStatus();
      return new Result(output.toString(ISO_8859_1), "exit " + status);
    } catch (RunException e) {
      return new Result("", e.getMessage());
    }
  }

  private AwkRun run(AwkProgram compiled, List<String> operands) {
    return arguments(operands)
        .newRun(compiled, FileLocator.in(Path.of("")), Path.of(""))
        .timeout(Duration.ofSeconds(20))
        .maxMemory(Long.MAX_VALUE);
  }

  private AwkArguments arguments(List<String> operands) {
    return AwkArguments.parse(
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
