package io.mrawk.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.AwkRun;
import io.mrawk.PackedText;
import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecursiveInputTest {
  @TempDir private Path directory;

  private Path logs;

  @BeforeEach
  void writeFolders() throws IOException {
    logs = directory.resolve("logs");
    for (String name :
        List.of("dt=2/b", "dt=2/a", "dt=1/x/y", "z", "_SUCCESS", "_tmp/a", "dt=1/.crc")) {
      Files.createDirectories(logs.resolve(name).getParent());
      Files.writeString(logs.resolve(name), name + "\n");
    }
    Files.writeString(
        logs.resolve("dt=2/a"), PackedText.of(Compression.GZIP, "dt=2/a\n"), ISO_8859_1);
    Files.createSymbolicLink(logs.resolve("dt=1/loop"), logs);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void readsVisibleFilesInOrderOfName(int threads) {
    AwkRun run = Scripts.run("FILENAME == ARGV[1] \"/\" $0 { print $0, FNR }").threads(threads);
    assertThat(Scripts.output(run.recursive().input(logs)))
        .isEqualTo("dt=1/x/y 1\ndt=2/a 1\ndt=2/b 1\nz 1\n");
  }

  @Test
  void anEmptyFolderIsNotStandardInput() throws IOException {
    AwkRun run = Scripts.run("1").recursive().input("text\n");
    assertThat(Scripts.output(run.input(Files.createDirectory(directory.resolve("empty")))))
        .isEmpty();
  }

  @Test
  void aLinkDoesNotWidenTheGrant() throws IOException {
    Files.createSymbolicLink(
        logs.resolve("out"), Files.writeString(directory.resolve("other"), "a\n"));
    assertThat(Scripts.failure(Scripts.run("1").recursive().input(logs)))
        .hasMessageContaining("may not open files");
  }

  @Test
  void editsEachFileInPlace() {
    String script =
        "@include \"inplace\"\nBEGIN { ARGV[ARGC++] = \"logs/dt=1/x\" } { print toupper($0) }";
    Scripts.output(Scripts.trusted(script, directory).recursive());
    assertThat(logs.resolve("dt=1/x/y")).hasContent("DT=1/X/Y\n");
  }
}
