package io.mrawk.run;

import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** This process's environment as its user set it. */
public final class ProcessEnvironment {
  /** The launcher overrides LC_ALL for the JVM. Here it keeps "=" and the user's value, if any. */
  private static final String USERS_LOCALE = "MRAWK_LC_ALL";

  private static final char UNDECODED = 0xFFFD;

  private ProcessEnvironment() {}

  public static Map<String, String> read() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    if (environment.toString().indexOf(UNDECODED) >= 0) {
      restoreBytes(environment);
    }
    String locale = environment.remove(USERS_LOCALE);
    if (locale != null && locale.isEmpty()) {
      environment.remove("LC_ALL");
    } else if (locale != null) {
      environment.put("LC_ALL", locale.substring(1));
    }
    return environment;
  }

  /** Java drops the bytes that it cannot decode, and Linux still has them. */
  private static void restoreBytes(Map<String, String> environment) {
    Path file = Path.of("/proc/self/environ");
    try {
      byte[] entries = Files.isReadable(file) ? Files.readAllBytes(file) : new byte[0];
      for (String entry : ExactText.decode(new Str(entries)).split("\0", -1)) {
        int equals = entry.indexOf('=');
        if (equals > 0) {
          environment.replace(entry.substring(0, equals), entry.substring(equals + 1));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
