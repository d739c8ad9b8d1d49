package io.mrawk.parallel;

import io.mrawk.eval.Program;
import io.mrawk.eval.RunState;
import io.mrawk.host.Host;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Options;

/** The state of a run on a part of the input. */
final class PartState extends RunState {
  SumLog sums = new SumLog();
  Trace trace = new Trace();

  PartState(Program program, Host host, Options options, Control control) {
    super(program, host, options, control);
  }
}
