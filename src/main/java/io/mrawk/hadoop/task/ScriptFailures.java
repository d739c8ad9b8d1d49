package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.job.BadRecordLine;
import io.mrawk.job.Phase;
import io.mrawk.run.Failure;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** Words the failures of a task's script: which phase failed, where in its input, and why. */
record ScriptFailures(
    TaskContext task, Phase phase, Supplier<@Nullable SplitFile> split, ReporterLines log) {
  TaskFailure of(String message, @Nullable Throwable cause) {
    String lastLines = SharedProperties.isLocal(task.conf()) ? "" : log.lastLines();
    return new TaskFailure("the " + phase.role() + " failed:\n" + message + lastLines, cause);
  }

  TaskFailure of(Failure error) {
    String input = error.inputName.equals("-") ? "\n  input: " + place(error) : "";
    return of(error.getMessage() + input, error.isCancelled ? null : error.getCause());
  }

  TaskFailure cannotRead(Throwable cause) {
    return cannot("read " + place(-1), cause);
  }

  TaskFailure cannotWrite(boolean toShuffle, Throwable cause) {
    String directory = task.conf().get(FileOutputFormat.OUTDIR, "the output format");
    return cannot("write its output to " + (toShuffle ? "the shuffle" : directory), cause);
  }

  /** Says where the record lay on which the script failed. */
  String place(Failure error) {
    return error.inputName.equals("-") ? place(error.inputOffset) : BadRecordLine.place(error);
  }

  /** Says where in the task's input a record lay, given its offset as the script read it. */
  private String place(long offset) {
    SplitFile file = split.get();
    if (file != null) {
      return file.describe(offset);
    }
    Configuration conf = task.conf();
    String input =
        phase == Phase.MAP && conf.get(MRJobConfig.MAP_INPUT_FILE) != null
            ? conf.get(MRJobConfig.MAP_INPUT_FILE)
                + ", the split from byte "
                + conf.get(MRJobConfig.MAP_INPUT_START)
            : "the " + phase.role() + "'s records in " + conf.get(MRJobConfig.TASK_ID);
    return offset < 0 ? input : input + ", after " + offset + " bytes of lines";
  }

  private TaskFailure cannot(String action, Throwable cause) {
    if (cause instanceof TaskFailure ours) {
      return ours;
    }
    Throwable told =
        cause instanceof FSError && cause.getCause() != null ? cause.getCause() : cause;
    String reason =
        told instanceof IOException && told.getMessage() != null
            ? told.getMessage()
            : told.toString();
    return of("cannot " + action + ": " + reason, cause);
  }
}
