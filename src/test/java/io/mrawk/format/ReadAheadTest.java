package io.mrawk.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.runtime.Control;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAheadTest {
  private static RecordReader readerOf(InputStream file) {
    return new RecordReader(new ReadAhead(file), "input", new Control());
  }

  @ParameterizedTest(name = "lines of about {0} bytes")
  @ValueSource(ints = {40, ReadAhead.HEADROOM, 3 * RecordReader.USUAL_CAPACITY})
  void recordsAndTheirOffsetsSurviveTheEdgesOfBlocks(int lineLength) throws IOException {
    Random random = new Random(lineLength);
    byte[] input = new byte[3 << 20];
    for (int i = 0; i < input.length; i++) {
      input[i] = (byte) (random.nextInt(lineLength) == 0 ? '\n' : 'a' + random.nextInt(26));
    }
    input[input.length - 1] = '\n';
    RecordReader reader = readerOf(new ByteArrayInputStream(input));
    int start = 0;
    for (int end = reader.seek('\n', 0); end >= 0; end = reader.seek('\n', 0)) {
      reader.take(end, end, end + 1);
      byte[] record = reader.record().toByteArray();
      assertThat(reader.recordOffset()).isEqualTo(start);
      assertThat(record).isEqualTo(Arrays.copyOfRange(input, start, start + record.length));
      start += record.length + 1;
    }
    assertThat(start).isEqualTo(input.length);
  }

  @Test
  void aFailureArrivesAfterTheDataBeforeIt() throws IOException {
    InputStream failing =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("Input/output error");
          }
        };
    byte[] line = {'a', '\n'};
    RecordReader reader =
        readerOf(new SequenceInputStream(new ByteArrayInputStream(line), failing));
    assertThat(reader.holds(line.length)).isTrue();
    assertThatThrownBy(() -> reader.holds(line.length + 1)).hasMessage("Input/output error");
  }

  @Test
  void closingEarlyEndsTheThreadDespiteAnInterrupt() throws IOException {
    RecordReader reader = readerOf(new ByteArrayInputStream(new byte[8 << 20]));
    assertThat(reader.holds(1)).isTrue();
    Thread.currentThread().interrupt();
    reader.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().equals("mrawk-read-ahead"));
  }
}
