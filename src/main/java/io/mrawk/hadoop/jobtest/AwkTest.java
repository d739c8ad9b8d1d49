package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.cli.Standalone;
import io.mrawk.host.Host;
import io.mrawk.runtime.stream.FileAccess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test whose command is a plain awk, and lists its faults. */
record AwkTest(TestFolder folder, ByteArrayOutputStream log) {
  private static final String EXPECTED_STATUS = "expected-status";

  List<String> run(List<String> command) throws IOException {
    List<byte[]> words = new ArrayList<>();
    if (command.get(0).matches("(.*/)?mawk")) {
      words.add("--mawk".getBytes(UTF_8));
    }
    command.stream().skip(1).forEach(word -> words.add(word.getBytes(UTF_8)));
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Host host = new Host();
    host.output = output;
    host.errors = log;

    Standalone awk =
        new Standalone(host, folder.path(), folder.profiles(FileAccess.within(folder.path())));
    Path input = folder.file("input");
    try (InputStream in = Files.isRegularFile(input) ? Files.newInputStream(input) : host.input) {
      host.input = in;
      int status = awk.run(words);
      boolean isRecorded =
          folder.records() && (!awk.hasFailed() || folder.has(TestFolder.EXPECTED_ERROR));
      if (isRecorded) {
        save(status, output.toByteArray());
      }
      return compare(status, output.toByteArray());
    }
  }

  private void save(int status, byte[] output) throws IOException {
    Files.write(folder.file(TestFolder.EXPECTED), output);
    Files.deleteIfExists(folder.file(EXPECTED_STATUS));
    if (status != 0 || folder.has(TestFolder.EXPECTED_ERROR)) {
      Files.write(folder.file(EXPECTED_STATUS), (status + "\n").getBytes(UTF_8));
    }
  }

  private List<String> compare(int status, byte[] output) throws IOException {
    boolean expectsError = folder.has(TestFolder.EXPECTED_ERROR);
    if (folder.has(EXPECTED_STATUS)) {
      String wanted = String.join("", TestFiles.lines(folder.file(EXPECTED_STATUS))).trim();
      if (!wanted.equals(Integer.toString(status))) {
        return TestFolder.withLog("the exit status is " + status + ", not " + wanted, log);
      }
    } else if (expectsError == (status == 0)) {
      return TestFolder.withLog(
          expectsError
              ? "the command succeeded, but expected-error says that it should fail"
              : "the command failed with status " + status,
          log);
    }
    List<String> faults = new ArrayList<>();
    if (expectsError) {
      faults.addAll(folder.compareError("the command ended", log));
    }
    if (Files.isRegularFile(folder.file(TestFolder.EXPECTED))) {
      byte[] expected = Files.readAllBytes(folder.file(TestFolder.EXPECTED));
      faults.addAll(LineDifference.of("the output", expected, output));
    } else if (!expectsError && output.length > 0) {
      faults.add("there is no file 'expected' with the command's output; --record makes it");
    }
    return faults;
  }
}
