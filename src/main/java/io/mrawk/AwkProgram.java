package io.mrawk;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.Program;
import io.mrawk.syntax.SyntaxPrinter;
import io.mrawk.text.Language;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled script. Any number of threads may run it at once. Code that proves hot gets faster and
 * stays so, which makes it worth keeping a program for as long as its script is in use.
 *
 * <p>A program is serialised as its source, with all that it includes, and is compiled when it is
 * read.
 */
public final class AwkProgram implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient Program program;
  private final transient Compilation origin;
  private transient @Nullable Boolean needsOwnThread;

  AwkProgram(Program program, Compilation origin) {
    this.program = program;
    this.origin = origin;
  }

  /** A run with no input, no output, and no access to files, commands or the environment. */
  public AwkRun newRun() {
    return new AwkRun(this);
  }

  /** Whether the script has any statement that might write to a file or start a command. */
  public boolean writesFilesOrRunsCommands() {
    return program.facts().writesFilesOrRunsCommands();
  }

  /** Whether the script never reads its standard input, but runs a command that may. */
  public boolean leavesInputToCommands() {
    return program.facts().leavesInputToCommands();
  }

  /** The names of the functions that the script defines. */
  public List<String> functionNames() {
    return List.copyOf(facts().functions().keySet());
  }

  /** Whether this is one of awk's own variables, or a global that the script names. */
  public boolean hasVariable(String name) {
    return facts().names().globalSlot(name) >= 0;
  }

  /** Whether the script can read ENVIRON, by that name or through SYMTAB. */
  public boolean readsEnvironment() {
    return program.facts().sees(SpecialVariable.ENVIRON);
  }

  /**
   * Tells mrawk's own command line and driver whether the main rules can run on parts of the input.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Javadoc has had this tag since Java 9.
  public SplitPlan plan() {
    return DeepStack.call(program::plan);
  }

  /** The syntax tree, for people to read. */
  public String syntaxTree() {
    return DeepStack.call(() -> SyntaxPrinter.dump(facts().parsed().script()));
  }

  /**
   * For mrawk's own driver and checker.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Javadoc has had this tag since Java 9.
  public ScriptFacts facts() {
    return program.facts();
  }

  Program program() {
    return program;
  }

  Language language() {
    return origin.language();
  }

  /** Whether a session's script cannot run on the caller's stack. */
  boolean needsOwnThread() {
    Boolean known = needsOwnThread;
    if (known == null) {
      known = program.facts().mayGetInput() || program.facts().needsDeepStack();
      needsOwnThread = known;
    }
    return known;
  }

  private Object writeReplace() {
    return origin.serialForm();
  }
}
