package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** How a client ended, what it printed, and where its job's output is. */
public record JobResult(int status, String log, Path output) {
  /** The part files by name, unpacked, of a job that must have succeeded. */
  public SortedMap<String, String> parts() throws IOException {
    assertThat(status).as(log).isZero();
    SortedMap<String, String> parts = new TreeMap<>();
    try (Stream<Path> files = Files.list(output)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString();
        if (name.startsWith("part-")) {
          try (InputStream raw = Files.newInputStream(file);
              InputStream in = name.endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            parts.put(name, new String(in.readAllBytes(), ISO_8859_1));
          }
        }
      }
    }
    return parts;
  }

  /** All that a successful job has written beside its part files, by path. */
  public Map<String, String> extras() throws IOException {
    assertThat(status).as(log).isZero();
    Map<String, String> extras = new TreeMap<>();
    try (Stream<Path> files = Files.walk(output)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = output.relativize(file).toString();
        if (!name.matches("part-.*|_SUCCESS|.*\\.crc")) {
          Compression format = Compression.of(name);
          try (InputStream raw = Files.newInputStream(file);
              InputStream in = format == null ? raw : format.unpack(raw)) {
            extras.put(name, new String(in.readAllBytes(), ISO_8859_1));
          }
        }
      }
    }
    return extras;
  }

  public String text() throws IOException {
    return String.join("", parts().values());
  }

  /** The values in the client's last block of counters, by {@code group/name}. */
  public Map<String, Long> counters() {
    Map<String, Long> counters = new TreeMap<>();
    String group = "";
    for (String line : log.substring(log.lastIndexOf("Counters: ")).lines().toList()) {
      int equals = line.lastIndexOf('=');
      if (line.startsWith("\t\t")) {
        counters.put(
            group + "/" + line.substring(2, equals), Long.valueOf(line.substring(equals + 1)));
      } else {
        group = line.strip();
      }
    }
    return counters;
  }

  /** The log of a job that must have failed, in words and with nothing committed. */
  public String failure() {
    assertThat(status).as(log).isNotZero();
    assertThat(output.resolve("_SUCCESS")).doesNotExist();
    assertThat(log).doesNotContain("\tat ");
    return log;
  }

  /** The log of a job that must have been stopped before it was submitted. */
  public String refusal() {
    assertThat(failure()).doesNotContain("Running job: job_");
    assertThat(output).doesNotExist();
    return log;
  }
}
