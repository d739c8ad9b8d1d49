package io.mrawk.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.Awk;
import io.mrawk.AwkArguments;
import io.mrawk.AwkProgram;
import io.mrawk.FileLocator;
import io.mrawk.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SerializingTest {
  private static byte[] written(AwkProgram program) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(program);
    }
    return bytes.toByteArray();
  }

  private static AwkProgram read(byte[] bytes) throws IOException, ClassNotFoundException {
    return (AwkProgram) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }

  @Test
  void aProgramTravelsWithWhatItIncludes(@TempDir Path directory) throws Exception {
    Path library =
        Files.writeString(directory.resolve("lib.awk"), "function twice(n) { return 2 * n }");
    AwkProgram program =
        Awk.compile(
            FileLocator.in(directory),
            Source.of("main", "@include \"lib\"\n@include \"./lib.awk\"\n{ sum += twice($1) }"),
            Source.of("main", "END { sum++ }"));
    Files.delete(library);
    AwkProgram copy = read(written(read(written(program))));
    assertThat(copy.newRun().input("1\n2\n").execute().variable("sum").asNumber()).isEqualTo(7);
    assertThat(read(written(program))).isSameAs(copy);
  }

  @Test
  void aProgramTravelsWithWhatItLoads(@TempDir Path directory) throws Exception {
    Path file = Files.writeString(directory.resolve("codes"), "65\n");
    FileLocator files = FileLocator.in(directory);
    AwkProgram program =
        AwkArguments.parse(List.of("-l", "ordchr", "-i", "inplace", "{ print chr($1) }"))
            .compile(files, Map.of());
    read(written(program)).newRun().allowFiles(files).input(file).execute();
    assertThat(file).hasContent("A");
  }

  @Test
  void aStoredProgramStillOpens() throws Exception {
    byte[] stored = Files.readAllBytes(Path.of("src/test/resources/stored/program-1.ser"));
    assertThat(read(stored).newRun().input("a 3\n").execute().variable("total").asNumber())
        .isEqualTo(3);
  }
}
