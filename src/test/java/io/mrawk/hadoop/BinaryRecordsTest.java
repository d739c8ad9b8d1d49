package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.typedbytes.TypedBytesWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BinaryRecordsTest {
  private static final String READS = " -input in -inputformat SequenceFileInputFormat";
  private static final String WRITES =
      " -outputformat org.apache.hadoop.mapred.SequenceFileOutputFormat";
  private static final byte[] AWKWARD = "a\tb\nc\r\0\\n\\x41\u00ff\\".getBytes(ISO_8859_1);

  @TempDir private Path directory;

  static Stream<Arguments> noByteIsLost() {
    byte[] every = new byte[256];
    IntStream.range(0, every.length).forEach(i -> every[i] = (byte) i);
    TypedBytesWritable invalidString = new TypedBytesWritable(new byte[] {7, 0, 0, 0, 2, -1, '\n'});
    return Stream.of(
        arguments("rawbytes", new BytesWritable(AWKWARD), new BytesWritable(every)),
        arguments("rawbytes", new BytesWritable(), new BytesWritable()),
        arguments("escaped", new Text(every), new Text(AWKWARD)),
        arguments("typedbytes", invalidString, typed(Long.MIN_VALUE)),
        arguments("typedbytes", typed(0.1f), typed(1e-300)),
        arguments("typedbytes", typed(true), typed((byte) -3)),
        arguments("typedbytes", typed(10), typed(new ArrayList<>(List.of("a\n", 9)))));
  }

  /**
   * Text.toString would damage invalid UTF-8. Streaming's InputWriter and OutputReader cannot be
   * reused, since they need a PipeMapRed.
   */
  @ParameterizedTest(name = "{0} {index}")
  @MethodSource
  void noByteIsLost(String form, Writable key, Writable value) throws IOException {
    write(key, value);
    JobResult result =
        new LocalJobs(directory)
            .run(
                "-io "
                    + form
                    + READS
                    + WRITES
                    + " -mapper 'awk 1' -combiner 'awk 1' -reducer 'awk 1'");

    assertThat(result.parts()).containsOnlyKeys("part-00000");
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            new Configuration(), SequenceFile.Reader.file(hadoopPath("out1/part-00000")))) {
      Object readKey = reader.next((Object) null);
      assertThat(
              WritableUtils.toByteArray(
                  (Writable) readKey, (Writable) reader.getCurrentValue((Object) null)))
          .isEqualTo(WritableUtils.toByteArray(key, value));
      assertThat(reader.next(readKey)).isNull();
    }
  }

  static Stream<Arguments> scriptsSee() {
    Text text = new Text("a\tb\n\0");
    return Stream.of(
        arguments("text", new IntWritable(7), new Text("a\\b\tc"), "7|a\\b|c"),
        arguments("keyonlytext", new IntWritable(7), text, "7"),
        arguments("escaped", new IntWritable(7), text, "7|a\\tb\\n\\0"),
        arguments("rawbytes", new IntWritable(65), text, "\\0\\0\\0A|\u0005a\\tb\\n\\0"),
        arguments("typedbytes", new IntWritable(7), text, "7|a\\tb\\n\\0|int|string"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void scriptsSee(String form, Writable key, Writable value, String line) throws IOException {
    write(key, value);
    JobResult result =
        new LocalJobs(directory)
            .run(
                "-D stream.map.input="
                    + form
                    + READS
                    + " -mapper \"awk -F\\t -v OFS=| '{ \\$1 = \\$1 } 1'\"");
    assertThat(result.text()).isEqualTo(line + "\t\n");
  }

  @Test
  void plainTextSaysWhenItCannotKeepARecordWhole() throws IOException {
    write(new Text("k"), new Text("a\nb"));
    JobResult result = new LocalJobs(directory).run(READS + " -mapper 'awk 1'");
    assertThat(result.text()).isEqualTo("b\t\nk\ta\n");
    assertThat(result.counters())
        .containsEntry("mrawk/Records cut at a newline (-io escaped keeps them whole)", 1L);
  }

  @Test
  void aFieldThatDoesNotFitItsTypeIsNamed() throws IOException {
    JobResult result =
        new LocalJobs(directory)
            .file("in/a", "k\t1.5\tstring\tint\n")
            .run("-D stream.map.output=typedbytes -input in -mapper 'awk 1' -reducer NONE");
    assertThat(result.failure()).contains("does not fit the type int", "k\t1.5");
  }

  private void write(Writable key, Writable value) throws IOException {
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(hadoopPath("in/records")),
            SequenceFile.Writer.keyClass(key.getClass()),
            SequenceFile.Writer.valueClass(value.getClass()))) {
      writer.append(key, value);
    }
  }

  private org.apache.hadoop.fs.Path hadoopPath(String name) {
    return new org.apache.hadoop.fs.Path(directory.resolve(name).toUri());
  }

  private static TypedBytesWritable typed(Object value) {
    TypedBytesWritable writable = new TypedBytesWritable();
    writable.setValue(value);
    return writable;
  }
}
