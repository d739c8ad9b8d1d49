package io.mrawk.hadoop.driver;

import io.mrawk.analysis.parallel.Obstacle;
import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.program.ProgramInput;
import io.mrawk.hadoop.program.ProgramMap;
import io.mrawk.hadoop.program.ProgramReduce;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.LazyOutputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** {@code -program COMMAND}: one ordinary script as the whole job. */
final class WholeProgram {
  static final String ROLE = "program";
  static final String OPTION = "-" + ROLE;

  private static final List<String> CONFLICTS =
      List.of(
          "-mapper",
          "-combiner",
          "-reducer",
          "-numReduceTasks",
          "-partitioner",
          "-inputformat",
          "-outputformat",
          "-inputreader",
          "-io",
          "-partition-by",
          "-sort-by",
          "-whole-lines",
          "--trace",
          "-lazyOutput");

  private WholeProgram() {}

  static boolean isAskedFor(List<String> args) {
    return args.contains(OPTION);
  }

  static void checkOptions(List<String> args) {
    if (!isAskedFor(args)) {
      return;
    }
    for (String word : args) {
      if (CONFLICTS.contains(word)) {
        throw new JobRefusal(OPTION + " is the whole job, and takes no " + word);
      }
    }
  }

  /** The command line as Streaming can read it, with the program as its mapper. */
  static List<String> asMapper(List<String> args) {
    return args.stream().map(word -> word.equals(OPTION) ? "-mapper" : word).toList();
  }

  /** Sets the job up, once its command has been planned as a mapper. */
  static void install(
      JobConf job, PhasePlan mapper, @Nullable PhaseScript script, List<String> inputs)
      throws IOException {
    if (!mapper.isAwk() || script == null) {
      throw new JobRefusal(
          OPTION
              + " needs an awk script that is on this machine and that mrawk can run. This one "
              + mapper.why());
    }
    if (SharedProperties.badRecordAllowance(job) > 0) {
      throw new JobRefusal(
          OPTION
              + " cannot set bad records aside: pass over them in the script, or write a mapper and a reducer");
    }
    List<String> operands = script.arguments().operands();
    if (operands.contains("-")) {
      throw new JobRefusal(
          OPTION + " reads -input after any files that it names, so it takes no '-'");
    }
    Obstacle obstacle = script.program().plan().jobObstacle(script.arguments().namesFiles());
    if (obstacle != null) {
      throw new JobRefusal("the program cannot be split among tasks:\n" + obstacle.render());
    }
    String words =
        job.getRaw(Phase.MAP.argumentsSetting()) + (script.arguments().namesFiles() ? " -" : "");
    job.set(Phase.MAP.argumentsSetting(), words);
    job.set(Phase.REDUCE.argumentsSetting(), words);
    String environment = job.getRaw(Phase.MAP.environmentSetting());
    if (environment != null) {
      job.set(Phase.REDUCE.environmentSetting(), environment);
    }
    job.set(ProgramMap.NAME_PREFIX, namePrefix(job, inputs));
    requireEveryTask(job);
    setClasses(job);
  }

  /** END's results would be wrong without a map's records, and missing without the reducer. */
  private static void requireEveryTask(JobConf job) {
    for (String setting :
        List.of(MRJobConfig.MAP_FAILURES_MAX_PERCENT, MRJobConfig.REDUCE_FAILURES_MAXPERCENT)) {
      if (job.getInt(setting, 0) > 0) {
        Terminal.say("options: " + setting + " is set to 0, as " + OPTION + " needs every task");
        job.setInt(setting, 0);
      }
    }
  }

  /** What Hadoop has put before the names, if they were all given in one way. */
  private static String namePrefix(JobConf job, List<String> inputs) throws IOException {
    if (inputs.stream().anyMatch(input -> new Path(input).toUri().getScheme() != null)) {
      return "";
    }
    FileSystem files = FileSystem.get(job);
    String root = files.makeQualified(new Path("/")).toString();
    return inputs.stream().anyMatch(input -> input.startsWith("/"))
        ? root.substring(0, root.length() - 1)
        : files.getWorkingDirectory() + "/";
  }

  private static void setClasses(JobConf job) {
    job.setInputFormat(ProgramInput.class);
    job.setMapperClass(IdentityMapper.class);
    job.setMapRunnerClass(ProgramMap.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setOutputKeyComparatorClass(LongWritable.Comparator.class);
    job.setOutputValueGroupingComparator(ProgramReduce.SingleGroup.class);
    job.setNumReduceTasks(1);
    job.setReducerClass(ProgramReduce.class);
    // The tasks write their part files themselves, and a lazy format makes no empty one beside
    // them.
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    job.unset("mapred.combiner.class");
  }
}
