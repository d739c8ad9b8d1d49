package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.host.Locator;
import io.mrawk.job.BadRecordLine;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Failure;
import io.mrawk.run.Run;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import java.io.IOException;

/** Writes the records that a run sets aside. */
final class BadRecordLog extends ReportFile {
  private long count;

  BadRecordLog(Run run, CommandLine arguments, Locator files) throws IOException {
    super(run, Option.BAD_RECORDS, "bad records", arguments, files);
    run.allowBadRecords(arguments.options.number(Option.MAX_BAD_RECORDS), this::add);
  }

  private void add(Failure bad) {
    count++;
    try {
      write(BadRecordLine.of(BadRecordLine.place(bad), bad));
    } catch (IOException e) {
      throw new Fault(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public void close() throws IOException {
    super.close();
    if (count > 0) {
      String records = count + (count == 1 ? " bad record was" : " bad records were");
      run.host.errors.write(
          ("mrawk: warning: " + records + " set aside, to " + name + "\n").getBytes(UTF_8));
    }
  }
}
