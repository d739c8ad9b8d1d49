package io.mrawk.job;

import io.mrawk.AwkArguments;
import io.mrawk.AwkProgram;

/** The awk of one phase, as the driver has compiled it. */
public record PhaseScript(AwkArguments arguments, AwkProgram program) {}
