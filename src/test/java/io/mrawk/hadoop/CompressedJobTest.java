package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.PackedText;
import io.mrawk.hadoop.codec.Codecs;
import io.mrawk.hadoop.codec.ZstdCodec;
import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedJobTest {
  private static final String CODEC = "mapreduce.output.fileoutputformat.compress.codec";
  private static final String HADOOP = "org.apache.hadoop.io.compress.";

  @TempDir private Path directory;

  @ParameterizedTest
  @CsvSource({
    "ZStandardCodec, .zst",
    "Lz4Codec, .lz4",
    "SnappyCodec, .snappy",
    "BZip2Codec, .bz2",
    "DefaultCodec, .deflate"
  })
  void writesWhatAForkedMapperReads(String codec, String suffix) throws IOException {
    LocalJobs jobs =
        new LocalJobs(directory)
            .file("in/a.xz", PackedText.of(Compression.XZ, "a\n"))
            .file("in/b.lz4", PackedText.of(Compression.LZ4, "b\n"));
    JobResult packed =
        jobs.run(
            "-D mapreduce.output.fileoutputformat.compress=true -D %s=%s -input in"
                    .formatted(CODEC, HADOOP + codec)
                + " -mapper \"awk '{ print 1, \\$0 }'\" -numReduceTasks 3");
    assertThat(packed.parts()).containsKey("part-00000" + suffix);
    assertThat(jobs.run("-input out1 -mapper cat").text()).isEqualTo("1 a\t\n1 b\t\n");
  }

  @Test
  void namesAFileThatIsCutShort() throws IOException {
    String cut = PackedText.of(Compression.ZSTD, "a\nb\n").substring(0, 12);
    JobResult result = new LocalJobs(directory).file("a.zst", cut).run("-input a.zst -mapper cat");
    assertThat(result.failure()).contains("a.zst", "the zstd data is cut short");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          BZIP2   | -mapper 'awk 1'
          BZIP2   | -mapper 'awk --csv 1'
          BZIP2   | -mapper cat
          BZIP2   | -program 'awk 1'
          SNAPPY  | -mapper 'awk 1'
          SNAPPY  | -mapper cat
          SNAPPY  | -program 'awk 1'
          DEFLATE | -mapper cat
          """)
  void aFileThatLacksItsEndFailsTheJob(Compression format, String phase) throws IOException {
    String whole = PackedText.of(format, "a,b\n".repeat(5000));
    String name = "a" + format.suffix;
    JobResult result =
        new LocalJobs(directory)
            .file(name, whole.substring(0, whole.length() - 5))
            .run("-D fs.local.block.size=30 -input " + name + " " + phase);
    assertThat(result.failure()).containsPattern(name + ": the \\w+ data is cut short");
    assertThat(result.log()).doesNotContainPattern("cannot read .*cannot read");
  }

  @Test
  void aDeflateHeaderThatAsksForADictionaryFailsTheJob() throws IOException {
    String damaged = "x\273" + PackedText.of(Compression.DEFLATE, "a\n").substring(2);
    assertThat(
            new LocalJobs(directory)
                .file("a.deflate", damaged)
                .run("-input a.deflate -mapper 'awk 1'")
                .failure())
        .contains("a.deflate: the deflate data is damaged");
  }

  @Test
  void theSitesOwnCodecComesFirst() {
    JobConf job = new JobConf();
    job.set("io.compression.codecs", SiteCodec.class.getName());
    Codecs.addToLookup(job);
    CompressionCodecFactory lookup = new CompressionCodecFactory(job);
    assertThat(lookup.getCodec(new org.apache.hadoop.fs.Path("a.xz")))
        .isInstanceOf(SiteCodec.class);
    assertThat(lookup.getCodec(new org.apache.hadoop.fs.Path("a.zst")))
        .isInstanceOf(ZstdCodec.class);
  }

  @Test
  void aSequenceFileKeepsHadoopsCodec() {
    JobConf job = new JobConf();
    job.set(CODEC, HADOOP + "Lz4Codec");
    job.setOutputFormat(SequenceFileOutputFormat.class);
    Codecs.useForOutput(job);
    assertThat(job.get(CODEC)).isEqualTo(HADOOP + "Lz4Codec");
  }

  static final class SiteCodec extends DefaultCodec {
    @Override
    public String getDefaultExtension() {
      return ".xz";
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          GZIP  | true  | -mapper 'awk 1'
          GZIP  | false | -mapper 'awk 1'
          GZIP  | true  | -program 'awk 1'
          BZIP2 | true  | -mapper 'awk 1'
          """)
  void aFileWithNoSuffixIsReadOnce(Compression format, boolean isFast, String phase)
      throws IOException {
    JobResult result =
        new LocalJobs(directory)
            .file("in/a", PackedText.of(format, "a\t1\nb\t2\n"))
            .file("in/b.gz", "c\t3\n")
            .run("-D mapreduce.job.maps=4 -D mrawk.fast=" + isFast + " -input in " + phase);
    assertThat(result.text()).isEqualTo("a\t1\nb\t2\nc\t3\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPrintedFileIsCompressedOnceAsItsNameSays(boolean compressesOutput) throws IOException {
    JobResult result =
        new LocalJobs(directory)
            .file("in", "a\n")
            .file("m.awk", "{ print > \"output/x.gz\"; print > \"y.xz\" }")
            .run(
                "-D mapreduce.output.fileoutputformat.compress="
                    + compressesOutput
                    + " -files m.awk -input in -mapper 'awk -f m.awk' -numReduceTasks 0");
    assertThat(result.extras())
        .isEqualTo(Map.of("x.gz-m-00000.gz", "a\n", "_files/y.xz-m-00000.xz", "a\n"));
  }
}
