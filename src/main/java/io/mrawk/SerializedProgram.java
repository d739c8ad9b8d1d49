package io.mrawk;

import io.mrawk.syntax.SourceFile;
import io.mrawk.text.Language;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The serial form of an {@link AwkProgram}: its sources. Users may store it, so its name and fields
 * must stay as they are.
 */
final class SerializedProgram implements Serializable {
  private static final long serialVersionUID = 1;

  /** Spark reads a program again for each task, which would otherwise start with cold code. */
  private static final Map<List<Object>, SoftReference<AwkProgram>> COMPILED =
      new LinkedHashMap<>();

  private static final int MOST_COMPILED = 16;

  private final String language;

  /** Each distinct source. */
  private final String[] names;

  private final byte[][] texts;

  /** The positions among the sources of the program's parts. */
  private final int[] parts;

  /** What each {@code @include} says, and the position of the source that it found. */
  private final String[] includeWords;

  private final int[] includeTargets;

  SerializedProgram(List<SourceFile> files, Map<String, SourceFile> included, Language language) {
    List<SourceFile> sources =
        Stream.concat(files.stream(), included.values().stream()).distinct().toList();
    this.language = language.name();
    names = sources.stream().map(SourceFile::name).toArray(String[]::new);
    texts = sources.stream().map(source -> source.text().toByteArray()).toArray(byte[][]::new);
    parts = files.stream().mapToInt(sources::indexOf).toArray();
    includeWords = included.keySet().toArray(new String[0]);
    includeTargets = included.values().stream().mapToInt(sources::indexOf).toArray();
  }

  private Object readResolve() {
    List<Object> key =
        List.of(
            language,
            List.of(names),
            Stream.of(texts).map(ByteBuffer::wrap).toList(),
            IntBuffer.wrap(parts),
            List.of(includeWords),
            IntBuffer.wrap(includeTargets));
    synchronized (COMPILED) {
      SoftReference<AwkProgram> known = COMPILED.remove(key);
      AwkProgram program = known == null ? null : known.get();
      program = program == null ? compile() : program;
      if (COMPILED.size() == MOST_COMPILED) {
        COMPILED.remove(COMPILED.keySet().iterator().next());
      }
      COMPILED.put(key, new SoftReference<>(program));
      return program;
    }
  }

  private AwkProgram compile() {
    List<SourceFile> sources =
        IntStream.range(0, names.length).mapToObj(i -> new SourceFile(names[i], texts[i])).toList();
    return AwkProgram.compile(
        IntStream.of(parts).mapToObj(sources::get).toList(),
        word -> sources.get(includeTargets[List.of(includeWords).indexOf(word)]),
        Language.valueOf(language));
  }
}
