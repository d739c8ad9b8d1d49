package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
          -input text.gz -mapper 'awk 1'                                 | text.gz: not a gzip file
          -input empty.gz -mapper 'awk 1'                                | empty.gz: Unexpected end
          -input text.bz2 -mapper 'awk 1'                                | text.bz2: not a bzip2 file
          -archives text.zip -input a -mapper cat                        | cannot unpack file:
          """)
  void namesTheCause(String commandLine, String message) throws IOException {
    LocalJobs jobs = new LocalJobs(directory).file("empty.gz", "");
    for (String name : new String[] {"a", "text.gz", "text.bz2", "text.zip"}) {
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
}
