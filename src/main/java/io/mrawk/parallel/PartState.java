package io.mrawk.parallel;

import io.mrawk.eval.Program;
import io.mrawk.eval.RunState;
import io.mrawk.host.Host;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Options;

/** The state of a run on a part of the input. */
final class PartState extends RunState {
  /** What the part's records add to results. */
  UpdateLog updates = new UpdateLog();

  PartState(Program program, Host host, Options options, Control control) {
    super(program, host, options, control);
  }
}
