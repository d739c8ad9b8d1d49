package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class StreamMainTest {
  private final Thread main = Thread.currentThread();
  private final Thread background = new Thread(() -> {}, "communication thread");

  @Test
  void aBackgroundThreadThatDiesOfAFullHeapPrintsNothing() {
    assertThat(printed(background, new OutOfMemoryError("Java heap space"))).isEmpty();
  }

  @Test
  void otherDeathsArePrinted() {
    assertThat(printed(background, new IllegalStateException("broken")))
        .startsWith(
            "Exception in thread \"communication thread\" java.lang.IllegalStateException: broken");
    assertThat(printed(main, new OutOfMemoryError("Java heap space"))).contains("Java heap space");
  }

  private String printed(Thread thread, Throwable failure) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    new StreamMain.ThreadDeaths(main, new PrintStream(err, true, UTF_8))
        .uncaughtException(thread, failure);
    return err.toString(UTF_8);
  }
}
