package io.mrawk.hadoop.driver;

import io.mrawk.analysis.parallel.Obstacle;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.program.ProgramInput;
import io.mrawk.hadoop.program.ProgramMap;
import io.mrawk.hadoop.program.ProgramReduce;
import io.mrawk.hadoop.program.ProgramShuffle;
import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.shuffle.ReduceInput;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import io.mrawk.runtime.Option;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.LazyOutputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** {@code -program COMMAND}: one ordinary script as the whole job. */
final class WholeProgram {
  /** A reducer that holds one key at a time can leave more of its input in memory than others. */
  private static final String RETAINED_BY_KEY = "0.5";

  static final String ROLE = "program";
  static final String OPTION = "-" + ROLE;

  private static final String REDUCERS = "-numReduceTasks";

  private static final List<String> CONFLICTS =
      List.of(
          "-mapper",
          "-combiner",
          "-reducer",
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

  static void checkOptions(List<String> args) {
    for (String word : args) {
      if (CONFLICTS.contains(word) && args.contains(OPTION)) {
        throw new JobRefusal(OPTION + " is the whole job, and takes no " + word);
      }
    }
  }

  /** Sets the job up, once its command has been planned as a mapper, and says how it will run. */
  static String install(
      JobConf job,
      PhasePlan mapper,
      @Nullable PhaseScript script,
      List<String> inputs,
      List<String> args)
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
    boolean isByKey = args.contains(REDUCERS);
    SplitPlan plan = planOf(script, isByKey, job);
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
    setClasses(job, isByKey);
    if (isByKey) {
      return "maps run what each record does alone, and the reducers what is kept by key";
    }
    return plan.steps().isEmpty()
        ? "maps run its main rules, and one reducer its END"
        : "maps run what each record does alone, and one reducer the rest, in order; see --plan";
  }

  private static SplitPlan planOf(PhaseScript script, boolean isByKey, JobConf job) {
    boolean hasFirstFile = script.arguments().namesFiles();
    SplitPlan byKey = script.program().plan(Way.BY_KEY, hasFirstFile);
    SplitPlan plan = isByKey ? byKey : script.program().plan(Way.ONE_REDUCER, hasFirstFile);
    Obstacle obstacle = plan.undefinedCall() == null ? plan.obstacle() : plan.undefinedCall();
    if (obstacle != null) {
      throw new JobRefusal(
          "the program cannot "
              + (isByKey ? "run by key, as " + REDUCERS + " asks" : "be split among tasks")
              + ":\n"
              + obstacle.render());
    }
    boolean printsHeader = script.arguments().has(Option.PRINT_HEADER);
    if (isByKey && (job.getNumReduceTasks() == 0 || printsHeader)) {
      throw new JobRefusal(
          printsHeader
              ? "each reducer would print the header; use --header and print the names in BEGIN, or leave out "
                  + REDUCERS
              : OPTION + " needs a reducer, for BEGIN's output and for END; leave out " + REDUCERS);
    }
    job.setBoolean(ProgramShuffle.BY_KEY, isByKey);
    job.setBoolean(
        ProgramReduce.COULD_RUN_BY_KEY, !isByKey && !printsHeader && byKey.obstacle() == null);
    return plan;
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

  private static void setClasses(JobConf job, boolean isByKey) {
    job.setInputFormat(ProgramInput.class);
    job.setMapperClass(IdentityMapper.class);
    job.setMapRunnerClass(ProgramMap.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Text.class);
    job.setOutputKeyComparatorClass(Text.Comparator.class);
    job.setOutputValueGroupingComparator(ReduceInput.SingleGroup.class);
    job.setPartitionerClass(ProgramShuffle.ByKey.class);
    job.setNumReduceTasks(isByKey ? job.getNumReduceTasks() : 1);
    job.setReducerClass(ProgramReduce.class);
    // The tasks write their part files themselves, and a lazy format makes no empty one beside
    // them.
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    job.unset("mapred.combiner.class");
    if (isByKey) {
      SharedProperties.replaceDefault(
          job, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, RETAINED_BY_KEY);
    }
    FastShuffle.install(job);
  }
}
