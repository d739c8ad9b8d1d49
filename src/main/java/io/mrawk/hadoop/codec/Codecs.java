package io.mrawk.hadoop.codec;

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

/** Puts this package's codecs where Hadoop looks for one. */
public final class Codecs {
  private static final String LOOKUP = "io.compression.codecs";

  private Codecs() {}

  private static List<PortableCodec> all() {
    return Arrays.asList(new XzCodec(), new ZstdCodec(), new Lz4Codec());
  }

  /** Adds them to {@link CompressionCodecFactory}, except where the site has a codec of its own. */
  public static void addToLookup(Configuration conf) {
    CompressionCodecFactory known = new CompressionCodecFactory(conf);
    List<String> classes = new ArrayList<>(conf.getTrimmedStringCollection(LOOKUP));
    for (PortableCodec codec : all()) {
      CompressionCodec other = known.getCodec(new Path("file" + codec.getDefaultExtension()));
      if (other == null || other.getClass().getName().equals(codec.hadoopClass)) {
        // Of two codecs for one suffix, the later wins.
        classes.add(codec.getClass().getName());
      }
    }
    conf.set(LOOKUP, String.join(",", classes));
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
    for (PortableCodec codec : all()) {
      if (chosen.equals(codec.hadoopClass) && format.endsWith("TextOutputFormat")) {
        job.set(FileOutputFormat.COMPRESS_CODEC, codec.getClass().getName());
      }
    }
  }
}
