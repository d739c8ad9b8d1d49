package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.profile.Profile;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.streaming.DumpTypedBytes;
import org.apache.hadoop.streaming.LoadTypedBytes;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;

/** Runs a streaming command line, and returns its exit status. */
public final class StreamCommand implements ToIntFunction<List<String>> {
  /** The exit status after Ctrl-C. */
  public static final int INTERRUPTED = 6;

  private static final String USAGE =
      """
      Usage: mrawk stream [--trace DIR] [GENERIC OPTIONS] STREAMING OPTIONS
             hadoop jar mrawk.jar ...

      Runs a Hadoop Streaming job, with its awk commands inside the tasks' JVM. For example:
        mrawk stream -files m.awk,r.awk -input in -output out \\
            -mapper 'awk -f m.awk' -reducer 'awk -f r.awk'

        -program 'awk -f s.awk'     run one ordinary script as the whole job
        -partition-by 1             send records that agree in these fields to one reducer
        -sort-by 1,2nr              sort by these fields; n is numeric and r is reverse
        -whole-lines                write each printed line as it is, with no tab added
        -sample N                   try the job locally on N records; print its output and keep none
        -profile FILE               write each line's count and share of the time, over all tasks
        --trace DIR                 in a local run, save each mapper's output and reducer's input
        -verbose                    show Hadoop's log
        -D mrawk.bad.records.max=N  set aside up to N records on which a script fails
        -D mrawk.key.separator=C    part the fields of keys with C, such as '\\001'
        -D mrawk.sandbox=true       give scripts no files, commands or environment
        -D mrawk.fast=false         use Hadoop's own reader, writer, sort and local file system
        -info                       list Streaming's options, which all apply
      """;

  private final Consumer<Counters> finalCounters;
  private final @Nullable Consumer<Profile> profiles;

  public StreamCommand() {
    this(counters -> {}, null);
  }

  /**
   * {@code finalCounters} gets the counters of a job that succeeds, and {@code profiles} that of
   * each script.
   */
  public StreamCommand(Consumer<Counters> finalCounters, @Nullable Consumer<Profile> profiles) {
    this.finalCounters = finalCounters;
    this.profiles = profiles;
  }

  @Override
  public int applyAsInt(List<String> args) {
    if (args.isEmpty() || List.of("-help", "--help", "-h").contains(args.get(0))) {
      (args.isEmpty() ? System.err : System.out).print(USAGE);
      return args.isEmpty() ? 1 : 0;
    }
    boolean verbose = args.contains("-verbose");
    Terminal.showHadoopLog(verbose);
    // JobConf adds MapReduce's defaults; loading it later would parse every XML file twice.
    Configuration conf = new JobConf();
    try {
      List<String> rest = args.subList(1, args.size());
      return switch (args.get(0)) {
        case "dumptb" -> ToolRunner.run(new DumpTypedBytes(), rest.toArray(String[]::new));
        case "loadtb" -> ToolRunner.run(new LoadTypedBytes(), rest.toArray(String[]::new));
        case "streamjob" -> runJob(rest, conf);
        default -> runJob(args, conf);
      };
    } catch (Exception | FSError e) {
      Terminal.error(FailureReasons.ofClient(e, conf));
      if (verbose && !(e instanceof JobRefusal)) {
        e.printStackTrace(System.err);
      }
      return 1;
    }
  }

  private int runJob(List<String> given, Configuration conf) throws Exception {
    DriverOptions options = new DriverOptions(given);
    String[] streaming = options.applyTo(conf);
    try (TemporaryDirectory scratch = new TemporaryDirectory()) {
      JobProfile profile = new JobProfile(options.profile, profiles);
      AwkStreamJob job = new AwkStreamJob(options, scratch, profile, finalCounters);
      job.setConf(conf);
      return job.run(streaming);
    }
  }
}
