package io.mrawk.runtime.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads lines of {@code name: value}, as the files under /proc hold them. */
public final class ProcFiles {
  private ProcFiles() {}

  public static Map<String, String> read(Path file) throws IOException {
    return read(new FileInputStream(file.toFile()));
  }

  /** Closes the stream. */
  public static Map<String, String> read(InputStream stream) throws IOException {
    Map<String, String> facts = new HashMap<>();
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, ISO_8859_1))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int colon = line.indexOf(':');
        if (colon > 0) {
          facts.put(line.substring(0, colon), line.substring(colon + 1).trim());
        }
      }
    }
    return facts;
  }
}
