package io.mrawk.hadoop.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.Shipment;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingWords;
import io.mrawk.run.ProcessEnvironment;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.JobConf;

/** Gives the commands that a local job forks the locale and the directory that they expect. */
record LocalForks(JobConf job, Shipment shipment, WorkDirectory workDirectory) {
  void prepare(List<PhasePlan> forks, TemporaryDirectory scratch) throws IOException {
    if (!forks.isEmpty()) {
      restoreLocale();
    }
    if (!workDirectory.path().equals(Path.of("").toAbsolutePath())) {
      for (PhasePlan fork : forks) {
        forkInWorkDirectory(fork, scratch);
      }
    }
  }

  /** A forked {@code sort} must see the user's locale, and not the one that the launcher set. */
  private void restoreLocale() {
    String users = ProcessEnvironment.read().getOrDefault("LC_ALL", "");
    if (!users.equals(System.getenv().getOrDefault("LC_ALL", ""))) {
      job.set(
          SharedProperties.COMMAND_ENVIRONMENT,
          "LC_ALL=" + users + " " + job.getRaw(SharedProperties.COMMAND_ENVIRONMENT));
    }
  }

  /** Streaming always forks in the JVM's directory, so a launcher changes to the right one. */
  private void forkInWorkDirectory(PhasePlan fork, TemporaryDirectory scratch) throws IOException {
    List<String> words = new ArrayList<>(StreamingWords.split(fork.what()));
    if (words.isEmpty()) {
      throw new JobRefusal("-" + fork.phase().role() + " needs a command");
    }
    Path program = shipment.locate(words.get(0));
    if (Files.isRegularFile(program)) {
      words.set(0, program.toString());
    }
    Path launcher = scratch.directory("launchers").resolve(fork.phase().role());
    Files.writeString(
        launcher,
        "cd %s && exec %s\n"
            .formatted(
                ShellWords.quote(workDirectory.path().toString()),
                words.stream().map(ShellWords::quote).collect(Collectors.joining(" "))));
    job.set(fork.phase().commandSetting(), URLEncoder.encode("/bin/sh '" + launcher + "'", UTF_8));
  }
}
