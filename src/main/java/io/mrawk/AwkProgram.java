package io.mrawk;

import io.mrawk.eval.Optimization;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Run;
import io.mrawk.runtime.Options;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import io.mrawk.text.Language;
import java.io.Serializable;
import java.util.List;

/**
 * A compiled script. Any number of threads may run it at once. Code that proves hot gets faster and
 * stays so, which makes it worth keeping a program for as long as its script is in use.
 *
 * <p>A program is serialised as its source, with all that it includes, and is compiled when it is
 * read.
 */
public final class AwkProgram implements Serializable {
  private static final long serialVersionUID = 1;

  final transient CompiledScript script;

  AwkProgram(CompiledScript script) {
    this.script = script;
  }

  static AwkProgram compile(List<SourceFile> files, Includes includes, Language language) {
    return new AwkProgram(
        AwkException.reporting(
            () -> CompiledScript.of(files, includes, language, Optimization.ADAPTIVE)));
  }

  /** A run with no input, no output, and no access to files, commands or the environment. */
  public AwkRun newRun() {
    return new AwkRun(host -> new Run(script, host, new Options()));
  }

  /** Whether the script has any statement that might write to a file or start a command. */
  public boolean writesFilesOrRunsCommands() {
    return script.facts().writesFilesOrRunsCommands();
  }

  /** Whether the script never reads its standard input, but runs a command that may. */
  public boolean leavesInputToCommands() {
    return script.facts().leavesInputToCommands();
  }

  /** The names of the functions that the script defines. */
  public List<String> functionNames() {
    return List.copyOf(script.facts().functions().keySet());
  }

  /** Whether this is one of awk's own variables, or a global that the script names. */
  public boolean hasVariable(String name) {
    return script.hasVariable(name);
  }

  /** Whether the script can read ENVIRON, by that name or through SYMTAB. */
  public boolean readsEnvironment() {
    return script.readsEnvironment();
  }

  /** The syntax tree, for people to read. */
  public String syntaxTree() {
    return script.syntaxTree();
  }

  private Object writeReplace() {
    return new SerializedProgram(script.files, script.included, script.program.language());
  }
}
