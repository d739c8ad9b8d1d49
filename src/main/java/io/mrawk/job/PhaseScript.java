package io.mrawk.job;

import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;

/** The awk of one phase, as the driver has compiled it. */
public record PhaseScript(CommandLine arguments, CompiledScript program) {}
