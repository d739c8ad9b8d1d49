package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.PackedText;
import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A failed local job names the setting, command or file at fault, and leaves no empty output. */
class FailureMessagesTest {
  @TempDir private Path directory;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -D stream.num.map.output.key.fields=x -input a -mapper 'awk 1' | key.fields=x: 'x' is no number
          -D mapred.output.key.comparator.class=x.Y -input a -mapper cat | comparator.class=x.Y: no such class
          -input a -mapper 'sh fail.sh'                                  | the mapper's command exited with status 3
          -input a -mapper cat -combiner 'sh fail.sh'                    | the combiner's command exited with status 3
          -input a -mapper cat -reducer 'sh fail.sh'                     | the reducer's command exited with status 3
          -input a -mapper gone                                          | the mapper's command exited with status 127
          -input a -mapper cat -inputformat SequenceFileInputFormat      | /a not a SequenceFile
          -input empty.gz -mapper 'awk 1'                                | empty.gz: the gzip data is cut short
          -archives text.zip -input a -mapper cat                        | cannot unpack file:
          """)
  void namesTheCause(String commandLine, String message) throws IOException {
    LocalJobs jobs = new LocalJobs(directory).file("empty.gz", "");
    for (String name : new String[] {"a", "text.zip"}) {
      jobs.file(name, "some plain text\n");
    }
    JobResult result = jobs.file("fail.sh", "cat; exit 3").run("-files fail.sh " + commandLine);
    assertThat(result.failure()).contains(message).doesNotContain("Exception");
    assertThat(result.output()).doesNotExist();
  }

  @Test
  void namesAConfigurationFileThatIsNotXml() throws IOException {
    LocalJobs jobs = new LocalJobs(directory).file("c.xml", "<configuration><a>");
    assertThat(jobs.run("-conf " + directory.resolve("c.xml") + " -input in").refusal())
        .contains("c.xml");
  }

  static Stream<Arguments> filesThatAreNotText() throws IOException {
    return Stream.of(
        Arguments.of("ARROW1\0\0", "-input in", "an Arrow file"),
        Arguments.of("ARROW1\0\0", "-D mrawk.fast=false -input in", "an Arrow file"),
        Arguments.of(
            "ORC\n\6\n\0", "-input in -inputformat KeyValueTextInputFormat", "an ORC file"),
        Arguments.of("Obj\1\4\26avro.schema", "-input in", "an Avro file"),
        Arguments.of("SEQ\6\31org", "-input in", "-inputformat SequenceFileAsTextInputFormat"),
        Arguments.of("PK\3\4\24\0", "-input in", "a zip archive"),
        Arguments.of("name" + "\0".repeat(253) + "ustar\0", "-input in", "a tar archive"),
        Arguments.of("\37\235\220a\0", "-input in", "compressed with compress"),
        Arguments.of(
            PackedText.of(Compression.GZIP, "a\n"),
            "-input in -inputformat KeyValueTextInputFormat",
            "a name that ends in .gz"),
        Arguments.of("\377\376a\0\n\0", "-input in", "UTF-16"));
  }

  /** Hadoop would read any file as lines, and succeed. */
  @ParameterizedTest
  @MethodSource("filesThatAreNotText")
  void namesAFileThatIsNotText(String bytes, String options, String message) throws IOException {
    String mapper = message.equals("UTF-16") ? " -mapper 'awk --csv 1'" : " -mapper 'awk 1'";
    JobResult result = new LocalJobs(directory).file("in/rows", bytes).run(options + mapper);
    assertThat(result.failure()).contains("/in/rows is ", message);
  }

  @Test
  void textMayStartAsSuchAFileDoes() throws IOException {
    LocalJobs jobs =
        new LocalJobs(directory).file("in/a", "ORCL\1x\n").file("in/b", "PAR1\tgene\n");
    assertThat(jobs.run("-input in -mapper 'awk 1'").text()).isEqualTo("ORCL\1x\t\nPAR1\tgene\n");
  }

  @Test
  void saysHowToReadFoldersOfInput() throws IOException {
    LocalJobs jobs = new LocalJobs(directory).file("in/2026-01-01/a", "x\n");
    String repair = "-D mapreduce.input.fileinputformat.input.dir.recursive=true";
    assertThat(jobs.run("-input in -mapper 'awk 1'").refusal()).contains("in/2026-01-01", repair);
    assertThat(jobs.run("-input in -mapper 'awk --recursive 1'").text()).isEqualTo("x\t\n");
    assertThat(jobs.run("-input in -program 'awk --recursive 1'").text()).isEqualTo("x\n");
    assertThat(jobs.run(repair + " -input in -mapper 'awk 1'").text()).isEqualTo("x\t\n");
  }
}
