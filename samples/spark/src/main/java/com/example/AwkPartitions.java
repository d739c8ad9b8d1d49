package com.example;

import io.mrawk.Awk;
import io.mrawk.AwkProgram;
import io.mrawk.RecordTransformer;
import io.mrawk.Source;
import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.util.TaskCompletionListener;

/** What {@code rdd.pipe("awk ...")} does, for {@code rdd.mapPartitions}, with no process. */
public final class AwkPartitions implements FlatMapFunction<Iterator<String>, String> {
  private static final long serialVersionUID = 1;

  private final AwkProgram program;

  /** Compiles on the driver, so a mistake in the script shows before any task starts. */
  public AwkPartitions(String script) {
    program = Awk.compile(Source.of("script", script));
  }

  @Override
  public Iterator<String> call(Iterator<String> lines) {
    RecordTransformer transformer = program.newRun().errors(System.err).transformer();
    // An action such as take leaves the iterator unfinished.
    TaskCompletionListener closing = task -> transformer.close();
    TaskContext.get().addTaskCompletionListener(closing);
    return transformer.transformAll(lines);
  }
}
