package io.mrawk.check.input;

import io.mrawk.check.report.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The job properties that people type on a Streaming command line. */
public final class PropertyNames {
  /** Each older name that Hadoop still takes, followed by the current one. */
  private static final String OLD_AND_CURRENT =
      """
      map.output.key.field.separator mapreduce.map.output.key.field.separator
      mapred.text.key.partitioner.options mapreduce.partition.keypartitioner.options
      mapred.text.key.comparator.options mapreduce.partition.keycomparator.options
      mapred.output.key.comparator.class mapreduce.job.output.key.comparator.class
      mapred.output.value.groupfn.class mapreduce.job.output.group.comparator.class
      mapred.reduce.tasks mapreduce.job.reduces
      mapred.map.tasks mapreduce.job.maps
      mapred.job.name mapreduce.job.name
      mapred.job.queue.name mapreduce.job.queuename
      mapred.job.priority mapreduce.job.priority
      mapred.task.timeout mapreduce.task.timeout
      mapred.cache.files mapreduce.job.cache.files
      mapred.cache.archives mapreduce.job.cache.archives
      mapred.textoutputformat.separator mapreduce.output.textoutputformat.separator
      mapred.output.compress mapreduce.output.fileoutputformat.compress
      mapred.output.compression.codec mapreduce.output.fileoutputformat.compress.codec
      mapred.output.compression.type mapreduce.output.fileoutputformat.compress.type
      mapred.compress.map.output mapreduce.map.output.compress
      mapred.map.output.compression.codec mapreduce.map.output.compress.codec
      mapred.input.dir.recursive mapreduce.input.fileinputformat.input.dir.recursive
      mapred.min.split.size mapreduce.input.fileinputformat.split.minsize
      mapred.max.split.size mapreduce.input.fileinputformat.split.maxsize
      mapred.line.input.format.linespermap mapreduce.input.lineinputformat.linespermap
      key.value.separator.in.input.line mapreduce.input.keyvaluelinerecordreader.key.value.separator
      """;

  private static final String OTHERS =
      """
      stream.map.input stream.map.output stream.reduce.input stream.reduce.output
      stream.map.input.field.separator stream.map.output.field.separator
      stream.reduce.input.field.separator stream.reduce.output.field.separator
      stream.num.map.output.key.fields stream.num.reduce.output.key.fields
      stream.map.input.writer.class stream.map.output.reader.class
      stream.reduce.input.writer.class stream.reduce.output.reader.class
      stream.map.streamprocessor stream.combine.streamprocessor stream.reduce.streamprocessor
      stream.map.input.ignoreKey stream.non.zero.exit.is.failure stream.stderr.reporter.prefix
      stream.addenvironment stream.tmpdir stream.joindelay.milli stream.jobconf.truncate.limit
      num.key.fields.for.partition textinputformat.record.delimiter
      mapred.partitioner.class mapreduce.partitioner.class mapreduce.job.partitioner.class
      mapred.map.runner.class mapreduce.totalorderpartitioner.path
      mapreduce.map.memory.mb mapreduce.reduce.memory.mb
      mapreduce.map.java.opts mapreduce.reduce.java.opts
      mapreduce.map.speculative mapreduce.reduce.speculative mapreduce.task.io.sort.mb

      mapreduce.job.tags mapreduce.job.reduce.slowstart.completedmaps
      mapreduce.map.maxattempts mapreduce.reduce.maxattempts
      mapreduce.map.cpu.vcores mapreduce.reduce.cpu.vcores
      mapred.map.max.attempts mapred.reduce.max.attempts mapred.reduce.slowstart.completed.maps
      mapred.job.map.memory.mb mapred.job.reduce.memory.mb
      mrawk.key.separator mrawk.skew.report mrawk.whole.lines
      mrawk.map.args mrawk.combine.args mrawk.reduce.args
      mrawk.check.ignore mrawk.fast mrawk.sandbox mrawk.trace.dir mrawk.bad.records.max
      """;

  private static final List<String> PAIRS = List.of(OLD_AND_CURRENT.split("\\s+"));
  private static final Set<String> KNOWN =
      new TreeSet<>(List.of((OLD_AND_CURRENT + OTHERS).split("\\s+")));

  private PropertyNames() {}

  static String current(String name) {
    int at = PAIRS.indexOf(name);
    return at % 2 == 0 ? PAIRS.get(at + 1) : name;
  }

  /** The property that an unknown name is a slip for, if it is near one. */
  public static Optional<String> meant(String name) {
    if (KNOWN.contains(name)) {
      return Optional.empty();
    }
    // Every property under "stream." that people set is listed, so the search can reach further.
    int slips = name.startsWith("stream.") ? name.length() / 4 : 2;
    return Spelling.nearest(name, KNOWN, slips).or(() -> sameWords(name));
  }

  /** A name with another era's prefix, or one that stops short of its last word. */
  private static Optional<String> sameWords(String name) {
    if (!name.matches("(mapred|mapreduce|stream)\\..*")) {
      return Optional.empty();
    }
    String stem = stem(name);
    return KNOWN.stream()
        .filter(
            known ->
                stem.equals(stem(known))
                    || stem.equals(stem(known.replaceFirst("\\.?(mb|class|name)$", ""))))
        .findFirst()
        .map(PropertyNames::current);
  }

  private static String stem(String name) {
    return name.replaceFirst("^(mapred|mapreduce|stream)\\.(job\\.)?", "")
        .replace("compression", "compress")
        .replace(".", "");
  }
}
