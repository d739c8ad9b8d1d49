package io.mrawk;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Gives a script streams of your own for the names that it prints to. */
@FunctionalInterface
public interface NamedOutputs {
  /**
   * The stream for {@code print > name}, or null if the name is an ordinary file's. The run closes
   * it, and asks again if the script goes on printing after {@code close}.
   *
   * @param append whether the script has written {@code >>}
   * @throws IOException to refuse the name, with the reason that the user sees
   */
  @Nullable OutputStream open(String name, boolean append) throws IOException;
}
