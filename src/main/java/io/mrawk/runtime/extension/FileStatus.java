package io.mrawk.runtime.extension;

import io.mrawk.runtime.stream.FileAccess;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What {@code stat} tells of a file. */
public final class FileStatus {
  /** Java does not tell what a file takes on disk, so that is reckoned in blocks of this size. */
  private static final int USUAL_BLOCK = 4096;

  private static final int SECTOR = 512;
  private static final int TYPE_SHIFT = 12;

  /** The letter that {@code ls -l} shows for each value of a mode's top four bits. */
  private static final String TYPE_LETTERS = "?pc?d?b?-?l?s???";

  private FileStatus() {}

  /** Adds the facts to an array, or none of them if this throws. */
  public static void describe(Str name, Path file, boolean followsLinks, AwkArray into)
      throws IOException {
    Map<String, Object> facts = read(file, followsLinks);
    int mode = (int) number(facts, "mode");
    char type = TYPE_LETTERS.charAt(mode >> TYPE_SHIFT & 0xF);
    if (type == 'l') {
      String target = FileAccess.nameOf(Files.readSymbolicLink(file));
      into.put(Str.of("linkval"), Value.of(ExactText.encode(target)));
    }
    into.put(Str.of("name"), Value.of(name));
    into.put(Str.of("type"), Value.of(typeName(type)));
    into.put(Str.of("pmode"), Value.of(type + permissions(mode)));
    for (String key : List.of("dev", "ino", "mode", "nlink", "size")) {
      put(into, key, number(facts, key));
    }
    put(into, "uid", Integer.toUnsignedLong((int) number(facts, "uid")));
    put(into, "gid", Integer.toUnsignedLong((int) number(facts, "gid")));
    put(into, "atime", number(facts, "lastAccessTime"));
    put(into, "mtime", number(facts, "lastModifiedTime"));
    put(into, "ctime", number(facts, "ctime"));
    long blocks = type == 'l' ? 0 : (number(facts, "size") + USUAL_BLOCK - 1) / USUAL_BLOCK;
    put(into, "blocks", blocks * (USUAL_BLOCK / SECTOR));
    put(into, "blksize", USUAL_BLOCK);
    put(into, "devbsize", SECTOR);
    if (type == 'b' || type == 'c') {
      // Linux splits each of the two numbers over two ranges of bits.
      long device = number(facts, "rdev");
      put(into, "rdev", device);
      put(into, "major", (device >> 8 & 0xFFF) | (device >> 32 & 0xFFFFF000L));
      put(into, "minor", (device & 0xFF) | (device >> 12 & 0xFFFFFF00L));
    }
  }

  private static Map<String, Object> read(Path file, boolean followsLinks) throws IOException {
    try {
      return followsLinks
          ? Files.readAttributes(file, "unix:*")
          : Files.readAttributes(file, "unix:*", LinkOption.NOFOLLOW_LINKS);
    } catch (UnsupportedOperationException e) {
      throw new IOException("Operation not supported", e);
    }
  }

  private static long number(Map<String, Object> facts, String key) {
    Object fact = Objects.requireNonNull(facts.get(key));
    return fact instanceof FileTime time
        ? time.toInstant().getEpochSecond()
        : ((Number) fact).longValue();
  }

  private static void put(AwkArray into, String key, long number) {
    into.put(Str.of(key), Value.of((double) number));
  }

  private static String typeName(char letter) {
    return switch (letter) {
      case '-' -> "file";
      case 'd' -> "directory";
      case 'l' -> "symlink";
      case 'p' -> "fifo";
      case 's' -> "socket";
      case 'b' -> "blockdev";
      case 'c' -> "chardev";
      default -> "unknown";
    };
  }

  private static String permissions(int mode) {
    StringBuilder letters = new StringBuilder();
    for (int who = 2; who >= 0; who--) {
      int bits = mode >> (3 * who);
      boolean special = (mode >> (9 + who) & 1) != 0;
      String execute = !special ? "-x" : who == 0 ? "Tt" : "Ss";
      letters.append((bits & 4) == 0 ? '-' : 'r').append((bits & 2) == 0 ? '-' : 'w');
      letters.append(execute.charAt(bits & 1));
    }
    return letters.toString();
  }
}
