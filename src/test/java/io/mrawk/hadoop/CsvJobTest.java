package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvJobTest {
  private static final String SHEET =
      "\u00ef\u00bb\u00bf\"id\",\"long\nnote\"\r\n1,\"a\n2,fake\nb\"\r\n2,\"x\ry\"\r\n3,5\" disk\r\n4,\"\"\"q\"\"\"";
  private static final String ROWS = "1\ta<LF>2,fake<LF>b\n2\tx<CR>y\n3\t5\" disk\n4\t\"q\"\n";
  private static final String JOB = " -files m.awk -input in -mapper 'awk --csv --header -f m.awk'";

  @TempDir private Path directory;
  private LocalJobs jobs;

  @BeforeEach
  void writeScript() throws IOException {
    jobs =
        new LocalJobs(directory)
            .file(
                "m.awk",
                "{ n = $\"long\\nnote\"; gsub(/\\n/, \"<LF>\", n); gsub(/\\r/, \"<CR>\", n);"
                    + " print $\"id\" \"\\t\" n }");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-D mapred.map.tasks=1", "-D mapred.map.tasks=9 -D mrawk.fast=false"})
  void everySplitHasTheHeaderAndWholeRows(String options) throws IOException {
    JobResult result =
        jobs.file("in/a.csv", SHEET).run("-D fs.local.block.size=8 " + options + JOB);
    assertThat(result.text()).isEqualTo(ROWS);
    assertThat(result.counters().get("Map-Reduce Framework/Shuffled Maps ")).isGreaterThan(5);
  }

  @ParameterizedTest
  @CsvSource({"gz, gz", "bzip2, bz2"})
  void readsCompressedFiles(String codec, String suffix) throws IOException, CompressorException {
    Path file = Files.createDirectory(directory.resolve("in")).resolve("a.csv." + suffix);
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(codec, Files.newOutputStream(file))) {
      out.write(SHEET.getBytes(ISO_8859_1));
    }
    assertThat(jobs.run("-D fs.local.block.size=40" + JOB).text()).isEqualTo(ROWS);
  }

  @Test
  void aHeaderWorksWithoutCsv() throws IOException {
    JobResult result =
        jobs.file("in/a", "b a\n1 2\n3 4\n5 6\n")
            .run(
                "-D fs.local.block.size=3 -input in -mapper \"awk --header '{ print \\$\\\"a\\\" }'\"");
    assertThat(result.text()).isEqualTo("2\t\n4\t\n6\t\n");
  }

  @Test
  void anUnclosedQuoteFailsTheJob() throws IOException {
    JobResult result =
        jobs.file("in/a", "1,a\n2,\"b\n3,c\n4,d\n")
            .run("-D fs.local.block.size=5 -input in -mapper 'awk --csv 1'");
    assertThat(result.failure()).contains("never closed");
  }

  @Test
  void csvOutputReachesTheFileAsPrinted() throws IOException {
    JobResult result =
        jobs.file("in/a", "1,\"a\nb\tc\rd\"\n2,e\n")
            .run(
                "-input in -reducer NONE -mapper \"awk --csv --csv-output '{ print \\$2, \\$1 }'\"");
    assertThat(result.text()).isEqualTo("\"a\nb\tc\rd\",1\ne,2\n");
  }
}
