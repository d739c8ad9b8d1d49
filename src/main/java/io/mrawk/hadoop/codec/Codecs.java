package io.mrawk.hadoop.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.hadoop.compat.InputFiles;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.text.FileKind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Puts this package's codecs where Hadoop looks for one. */
public final class Codecs {
  private static final String LOOKUP = "io.compression.codecs";

  private static final String HADOOPS_CODECS =
      "org\\.apache\\.hadoop\\.io\\.compress\\.(BZip2|Default|Deflate|Gzip|Lz4|Snappy|ZStandard)Codec";

  private Codecs() {}

  private static List<PortableCodec> writers() {
    return Arrays.asList(new XzCodec(), new ZstdCodec(), new Lz4Codec(), new SnappyCodec());
  }

  private static List<CompressionCodec> readers() {
    List<CompressionCodec> all = new ArrayList<>(writers());
    all.add(new CheckedBzip2Codec());
    all.add(new CheckedDeflateCodec());
    all.add(new CheckedGzipCodec());
    return all;
  }

  /** Adds them to {@link CompressionCodecFactory}, except where the site has a codec of its own. */
  public static void addToLookup(Configuration conf) {
    CompressionCodecFactory known = new CompressionCodecFactory(conf);
    List<String> classes = new ArrayList<>(conf.getTrimmedStringCollection(LOOKUP));
    for (CompressionCodec codec : readers()) {
      CompressionCodec other = known.getCodec(new Path("file" + codec.getDefaultExtension()));
      if (other == null || isHadoops(other)) {
        // Of two codecs for one suffix, the later wins.
        classes.add(codec.getClass().getName());
      }
    }
    conf.set(LOOKUP, String.join(",", classes));
  }

  /** The codec that reads a file, going by its first bytes, or null if it is not compressed. */
  public static @Nullable CompressionCodec forReading(Path file, Configuration conf)
      throws IOException {
    CompressionCodec named = Compression.of(file.getName()) == null ? forName(file, conf) : null;
    if (named != null) {
      // This is a site's own format, such as LZO.
      return named;
    }
    try (InputStream bytes = InputFiles.open(file, conf)) {
      byte[] head = new byte[FileKind.HEAD_LENGTH];
      int length = bytes.readNBytes(head, 0, head.length);
      Compression format = Compression.of(file.getName(), new String(head, 0, length, ISO_8859_1));
      return format == null ? null : forName(new Path("file" + format.suffix), conf);
    }
  }

  /**
   * The codec for a name's suffix. One of this package takes the place of Hadoop's even under stock
   * Streaming, which has not added it to the lookup.
   */
  private static @Nullable CompressionCodec forName(Path file, Configuration conf) {
    CompressionCodec found = new CompressionCodecFactory(conf).getCodec(file);
    if (found == null || isHadoops(found)) {
      for (CompressionCodec codec : readers()) {
        if (file.getName().endsWith(codec.getDefaultExtension())) {
          ReflectionUtils.setConf(codec, conf);
          return codec;
        }
      }
    }
    return found;
  }

  private static boolean isHadoops(CompressionCodec codec) {
    return codec.getClass().getName().matches(HADOOPS_CODECS);
  }

  /**
   * Has one of them write the job's text, in place of a codec of Hadoop's that may not work. Other
   * formats keep Hadoop's, since a SequenceFile records the class that must read it.
   */
  public static void useForOutput(JobConf job) {
    String format =
        job.get(
            LazyOutputFormat.OUTPUT_FORMAT,
            job.get("mapred.output.format.class", TextOutputFormat.class.getName()));
    String chosen = job.getTrimmed(FileOutputFormat.COMPRESS_CODEC, "");
    for (PortableCodec codec : writers()) {
      if (chosen.equals(codec.hadoopClass) && format.endsWith("TextOutputFormat")) {
        job.set(FileOutputFormat.COMPRESS_CODEC, codec.getClass().getName());
      }
    }
  }
}
