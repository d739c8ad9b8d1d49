package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a local task does to the working directory stays done. */
class WorkDirectoryTest {
  /** The client's own m.awk makes the second job run in a private directory. */
  private static final String JOBS =
      """
      -files lib/m.awk#free.awk -input in -mapper 'awk -f free.awk'
      -files lib/m.awk -input in -mapper 'awk -f m.awk'
      """;

  @TempDir private Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      echo new >t && mv t a              | a=new b=B d/f=F
      sed -i s/A/edited/ a               | a=edited b=B d/f=F
      echo more >>a                      | a=Amore b=B d/f=F
      rm a                               | b=B d/f=F
      mv a b                             | b=A d/f=F
      mv a a.old && echo new >a          | a=new a.old=A b=B d/f=F
      mv a d/                            | b=B d/a=A d/f=F
      mv a t && mv b a && mv t b         | a=B b=A d/f=F
      mv d e && mkdir d && echo G >d/g   | a=A b=B d/g=G e/f=F
      mkdir n && mv b n/ && ln -s a link | a=A d/f=F link=A n/b=B
      """)
  void changesAreKept(String command, String files) throws IOException {
    for (String job : JOBS.lines().toList()) {
      Path home = Files.createTempDirectory(directory, "client");
      JobResult result = client(home, command).run(job);
      assertThat(result.text()).as(job).isEqualTo("0\t\n");
      assertThat(contents(home)).as(job).isEqualTo(files);
      assertThat(home.toFile().list())
          .noneMatch(name -> name.startsWith(".") || name.equals("free.awk"));
    }
  }

  @Test
  void aDirectoryCanBeRemoved() throws IOException {
    client(directory, "rm -r d").run(JOBS.lines().toList().get(0)).parts();
    assertThat(contents(directory)).isEqualTo("a=A b=B");
  }

  @Test
  void inAPrivateDirectoryThatIsSaidAndNothingIsLost() throws IOException {
    JobResult result = client(directory, "mv d in/").run(JOBS.lines().toList().get(1));
    assertThat(result.status()).isNotZero();
    assertThat(result.log()).contains("removed or replaced d in", "The original is untouched");
    assertThat(directory.resolve("d/f")).hasContent("F");
  }

  @Test
  void aJobThatCannotStartLeavesNoLink() throws IOException {
    client(directory, "true").file("out1/old", "").run(JOBS.lines().toList().get(0)).failure();
    assertThat(directory.toFile().list()).doesNotContain("free.awk");
  }

  private static LocalJobs client(Path home, String command) throws IOException {
    return new LocalJobs(home)
        .file("in/one", "x\n")
        .file("a", "A\n")
        .file("b", "B\n")
        .file("d/f", "F\n")
        .file("m.awk", "{ print \"wrong\" }")
        .file("lib/m.awk", "{ print system(\"" + command + "\") }");
  }

  private static String contents(Path home) throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String name = home.relativize(file).toString();
        if (!name.matches("(in|lib|out1)/.*|m.awk")) {
          found.add(name + "=" + Files.readString(file).replace("\n", ""));
        }
      }
    }
    return String.join(" ", found);
  }
}
