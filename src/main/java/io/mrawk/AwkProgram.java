package io.mrawk;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.Resolution;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.Program;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.SyntaxPrinter;
import io.mrawk.text.Language;
import java.util.List;

/**
 * A compiled script. Any number of threads may run it at once. Code that proves hot gets faster and
 * stays so, which makes it worth keeping a program for as long as its script is in use.
 */
public final class AwkProgram {
  private final Script script;
  private final Resolution names;
  private final Program program;
  private final Language language;

  AwkProgram(Script script, Resolution names, Program program, Language language) {
    this.script = script;
    this.names = names;
    this.program = program;
    this.language = language;
  }

  /** A run with no input, no output, and no access to files, commands or the environment. */
  public AwkRun newRun() {
    return new AwkRun(this);
  }

  /** Whether the script has any statement that might write to a file or start a command. */
  public boolean writesFilesOrRunsCommands() {
    return program.writesFilesOrRunsCommands();
  }

  /** The names of the functions that the script defines. */
  public List<String> functionNames() {
    return script.functions().stream().map(function -> function.name().text()).toList();
  }

  /** Whether this is one of awk's own variables, or a global that the script names. */
  public boolean hasVariable(String name) {
    return names.globalSlot(name) >= 0;
  }

  /** Whether the script can read ENVIRON, by that name or through SYMTAB. */
  public boolean readsEnvironment() {
    return names.mentions(SpecialVariable.ENVIRON) || names.mentions(SpecialVariable.SYMTAB);
  }

  /** The syntax tree, for people to read. */
  public String syntaxTree() {
    return DeepStack.call(() -> SyntaxPrinter.dump(script));
  }

  Program program() {
    return program;
  }

  Language language() {
    return language;
  }
}
