package io.mrawk.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input on a file system that is less forgiving than the local one. */
class RemoteFilesTest {
  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"1", "--csv 1", "--header 1"})
  void theLastLineMaySpanSplits(String arguments) throws IOException {
    String text =
        run("a\nb\nthe last line is longer than the others\n", "-D remote.block=8", arguments);
    assertThat(text.lines())
        .endsWith("b\t", "the last line is longer than the others\t")
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "--csv 1"})
  void aFileThatIsStillBeingWrittenGivesTheLinesThatHadoopReads(String arguments)
      throws IOException {
    String lines = IntStream.range(100, 1000).mapToObj(i -> i + "\n").collect(Collectors.joining());
    String options = "-D remote.block=3 -D remote.length=10";
    assertThat(run(lines, options, arguments)).isEqualTo("100\t\n101\t\n102\t\n");
  }

  @Test
  void aScriptFromThereIsCheckedAtSubmission() throws IOException {
    JobResult result =
        new LocalJobs(directory)
            .file("in", "a\n")
            .file("far/m.awk", "{ print totl }")
            .run(
                "-D 'fs.remote.impl=%s' -files remote://%s/far/m.awk -input in -mapper 'awk -f m.awk'"
                    .formatted(Remote.class.getName(), directory));

    assertThat(result.log()).contains("m.awk:1:9: warning: 'totl'").doesNotContain("AWK3011");
  }

  private String run(String text, String options, String arguments) throws IOException {
    return new LocalJobs(directory)
        .file("in", text)
        .run(
            "-D 'fs.remote.impl=%s' %s -input remote://%s/in -mapper 'awk %s'"
                .formatted(Remote.class.getName(), options, directory, arguments))
        .text();
  }

  /** Refuses a seek to the end, as object stores do. A file's length may lag, as on HDFS. */
  public static final class Remote extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("remote:///");
    }

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) {
      long length = getConf().getLong("remote.length", pathToFile(path).length());
      return new FileStatus(
          length, false, 1, getConf().getLong("remote.block", 0), 0, makeQualified(path));
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path path, int bufferSize)
        throws IOException {
      return new FSDataInputStream(new Content(Files.readAllBytes(pathToFile(path).toPath())));
    }
  }

  private static final class Content extends FSInputStream {
    private final byte[] bytes;
    private int position;

    Content(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public void seek(long wanted) throws EOFException {
      if (wanted >= bytes.length) {
        throw new EOFException("cannot seek to the end");
      }
      position = (int) wanted;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long wanted) {
      return false;
    }

    @Override
    public int read() {
      return position < bytes.length ? Byte.toUnsignedInt(bytes[position++]) : -1;
    }
  }
}
