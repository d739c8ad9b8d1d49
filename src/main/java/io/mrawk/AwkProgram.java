package io.mrawk;

import io.mrawk.analysis.DeepStack;
import io.mrawk.eval.Program;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.SyntaxPrinter;

/**
 * A compiled script. Any number of threads may run it at once. Code that proves hot gets faster and
 * stays so, which makes it worth keeping a program for as long as its script is in use.
 */
public final class AwkProgram {
  private final Script script;
  private final Program program;
  private final boolean posix;

  AwkProgram(Script script, Program program, boolean posix) {
    this.script = script;
    this.program = program;
    this.posix = posix;
  }

  /** A run with no input, no output, and no access to files, commands or the environment. */
  public AwkRun newRun() {
    return new AwkRun(this);
  }

  /** Whether the script has any statement that might write to a file or start a command. */
  public boolean writesFilesOrRunsCommands() {
    return program.writesFilesOrRunsCommands();
  }

  /** The syntax tree, for people to read. */
  public String syntaxTree() {
    return DeepStack.call(() -> SyntaxPrinter.dump(script));
  }

  Program program() {
    return program;
  }

  boolean isPosix() {
    return posix;
  }
}
