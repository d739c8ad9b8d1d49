package io.mrawk.run;

import io.mrawk.host.Locator;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.stream.FileAccess;
import io.mrawk.runtime.stream.IsDirectoryException;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.parser.ScriptParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads scripts by name, searching AWKPATH as gawk does. */
public final class ScriptFiles implements Includes {
  private static final String DEFAULT_PATH = ".:/usr/share/awk:/usr/local/share/awk";

  private final Locator files;
  private final String searchPath;

  /** A file that is reached by two names is still one file, and is included once. */
  private final Map<Path, SourceFile> loaded = new HashMap<>();

  /** AWKPATH in the environment says where scripts are looked for. */
  public ScriptFiles(Locator files, Map<String, String> environment) {
    this.files = files;
    String path = environment.getOrDefault("AWKPATH", "");
    searchPath = path.isEmpty() ? DEFAULT_PATH : path;
  }

  public static Includes none() {
    return name -> {
      throw new IOException("this script may not include files");
    };
  }

  @Override
  public SourceFile load(String name) throws IOException {
    try {
      String found = search(name);
      found = found == null ? search(name + ".awk") : found;
      return read(found == null ? name : found);
    } catch (IsDirectoryException e) {
      throw e;
    } catch (IOException | InvalidPathException e) {
      throw new IOException(SystemErrors.reason(e), e);
    }
  }

  private @Nullable String search(String name) throws IOException {
    for (String directory : name.contains("/") ? new String[] {""} : searchPath.split(":", -1)) {
      String candidate =
          directory.isEmpty() || directory.equals(".") ? name : directory + "/" + name;
      if (Files.isRegularFile(files.locate(candidate))) {
        return candidate;
      }
    }
    return null;
  }

  private SourceFile read(String name) throws IOException {
    Path file = files.locate(name.equals("-") ? "/dev/stdin" : name);
    Path identity = Files.isRegularFile(file) ? file.toRealPath() : file;
    SourceFile source = loaded.get(identity);
    if (source == null) {
      source = read(name, file);
      loaded.put(identity, source);
    }
    return source;
  }

  public static SourceFile read(String name, Path file) throws IOException {
    try (InputStream in = FileAccess.read(file)) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      byte[] block = new byte[1 << 13];
      // Going over the limit is enough for the parser to refuse a script.
      for (int count;
          text.size() <= ScriptParser.MOST_BYTES + block.length
              && (count = in.read(block)) >= 0; ) {
        text.write(block, 0, count);
      }
      return new SourceFile(name, text.toByteArray());
    }
  }
}
