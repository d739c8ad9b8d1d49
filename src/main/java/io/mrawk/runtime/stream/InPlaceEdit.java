package io.mrawk.runtime.stream;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The new text of a file. It is written to a draft beside the file, which takes the file's name in
 * one step once all of it is on disk. So whatever fails, the name has the old text or the new.
 */
final class InPlaceEdit extends BlockOutput {
  private static final int SET_ID_BITS = 06000;

  final Str name;
  private final OpenFiles files;
  private final Path original;

  /** The name that still leads to the file after a {@code chdir}. */
  private final String fullName;

  private final Path draft;
  private final FileChannel channel;

  /** A script can carry on after a failed write, and must not then save what is left. */
  private volatile @Nullable IOException failedWrite;

  /** The draft's name goes through the host's locator too, as it is a file that the run writes. */
  InPlaceEdit(Str name, OpenFiles files, boolean ownsProcess) throws IOException {
    this.name = name;
    this.files = files;
    String text = ExactText.decode(name);
    fullName = files.withinDirectory(text);
    original = files.locate(name);
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    String directory = text.substring(0, text.lastIndexOf('/') + 1);
    draft = files.locate(ExactText.encode(directory + ".mrawk-" + unique));
    channel =
        hasUnixModes()
            ? FileChannel.open(
                draft,
                Set.of(CREATE_NEW, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
            : FileChannel.open(draft, CREATE_NEW, WRITE);
    if (ownsProcess) {
      // This covers Ctrl-C. A host's JVM may live long, and would keep the name for ever.
      draft.toFile().deleteOnExit();
    }
  }

  private boolean hasUnixModes() {
    return draft.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  /** The threads that relay commands call this too. */
  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    try {
      Channels.newOutputStream(channel).write(bytes, offset, length);
    } catch (IOException e) {
      failedWrite = e;
      throw failure(name, e);
    }
  }

  /** Replaces the file. Unless the suffix is empty, the old text stays under a name with it. */
  void save(Str suffix) {
    try {
      IOException earlier = failedWrite;
      if (earlier != null) {
        throw earlier;
      }
      channel.force(false);
      channel.close();
      if (hasUnixModes()) {
        copyOwnerAndMode();
      }
      if (!suffix.isEmpty()) {
        backUp(fullName + ExactText.decode(suffix));
      }
      Files.move(draft, original, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failure(name, e);
    }
  }

  private void copyOwnerAndMode() throws IOException {
    Map<String, Object> old = Files.readAttributes(original, "unix:mode,uid,gid");
    int mode = (Integer) Objects.requireNonNull(old.get("mode"));
    try {
      Files.setAttribute(draft, "unix:gid", old.get("gid"));
      Files.setAttribute(draft, "unix:uid", old.get("uid"));
    } catch (IOException e) {
      // Only root may give a file away, and these bits must not pass to another owner.
      mode &= ~SET_ID_BITS;
    }
    Files.setAttribute(draft, "unix:mode", mode);
  }

  private void backUp(String backupName) {
    try {
      Path backup = files.locateFullName(backupName);
      if (Files.isDirectory(backup, LinkOption.NOFOLLOW_LINKS)) {
        throw new IOException(SystemErrors.IS_DIRECTORY);
      }
      // The file being edited may be a link to this one, which then has the only copy of the text.
      if (Files.isSymbolicLink(original)
          && Files.isRegularFile(backup, LinkOption.NOFOLLOW_LINKS)
          && Files.isSameFile(original, backup)) {
        return;
      }
      Files.deleteIfExists(backup);
      try {
        Files.createLink(backup, original);
      } catch (IOException | UnsupportedOperationException e) {
        Files.copy(original, backup, StandardCopyOption.COPY_ATTRIBUTES);
      }
    } catch (IOException e) {
      throw Fault.cannot("keep \"" + name + "\" as \"" + ExactText.encode(backupName) + "\"", e);
    }
  }

  /** Removes the draft, unless it has been saved. */
  @Override
  public void close() {
    try (channel) {
      Files.deleteIfExists(draft);
    } catch (IOException e) {
      throw Fault.cannot("remove \"" + draft + "\"", e);
    }
  }

  static Fault failure(Str name, IOException cause) {
    return Fault.cannot("edit \"" + name + "\", which is left as it was", cause);
  }
}
