package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.text.Bytes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The bytes of the command line. The JVM decodes its arguments, and loses those that it cannot. */
final class ProcessArguments {
  private static final File KERNELS_COPY = new File("/proc/self/cmdline");

  private ProcessArguments() {}

  static List<byte[]> bytes(String[] args) {
    // If any word is not ASCII the launcher marks each: x for hexadecimal, t for text.
    boolean marked = Boolean.getBoolean("mrawk.hex.arguments");
    List<byte[]> words = new ArrayList<>();
    boolean isAscii = true;
    for (String word : args) {
      String text = marked ? word.substring(1) : word;
      byte[] bytes =
          marked && word.startsWith("x") ? HexFormat.of().parseHex(text) : text.getBytes(UTF_8);
      isAscii &= Bytes.isAscii(bytes, 0, bytes.length);
      words.add(bytes);
    }
    return marked || isAscii ? words : fromKernel(words);
  }

  /** Ours are the last words, unless the JVM has read them from a file of options. */
  private static List<byte[]> fromKernel(List<byte[]> decoded) {
    String[] all;
    try {
      all = new String(Files.readAllBytes(KERNELS_COPY.toPath()), ISO_8859_1).split("\0", -1);
    } catch (IOException e) {
      return decoded;
    }
    int first = all.length - 1 - decoded.size();
    List<byte[]> words = new ArrayList<>();
    for (int i = 0; i < decoded.size(); i++) {
      if (first < 0
          || !asciiOf(all[first + i]).equals(asciiOf(new String(decoded.get(i), ISO_8859_1)))) {
        return decoded;
      }
      words.add(all[first + i].getBytes(ISO_8859_1));
    }
    return words;
  }

  private static String asciiOf(String word) {
    return word.replaceAll("[^\\p{ASCII}]", "");
  }
}
