package io.mrawk;

import io.mrawk.run.ProcessEnvironment;
import io.mrawk.run.ScriptFiles;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import io.mrawk.text.Language;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Compiles scripts.
 *
 * <pre>{@code
 * AwkProgram sum = Awk.compile(Source.of("sum.awk", "{ total += $2 }"));
 * double total = sum.newRun().input("a 1\nb 2\n").execute().variable("total").asNumber();
 * }</pre>
 */
public final class Awk {

  private Awk() {}

  /**
   * Compiles the sources as one program, with no access to included files.
   *
   * @throws CompileException if the program cannot run
   */
  public static AwkProgram compile(Source... sources) {
    return compile(ScriptFiles.none(), sources);
  }

  /**
   * Compiles the sources as one program, which may {@code @include} what the locator finds.
   *
   * @throws CompileException if the program cannot run
   */
  public static AwkProgram compile(FileLocator includes, Source... sources) {
    return compile(new ScriptFiles(includes::locate, Map.of("AWKPATH", ".")), sources);
  }

  private static AwkProgram compile(Includes includes, Source... sources) {
    List<SourceFile> files = Stream.of(sources).map(source -> source.file).toList();
    return AwkProgram.compile(files, includes, Language.GAWK);
  }

  /**
   * Compiles one expression, such as {@code $2 * rate}.
   *
   * @throws CompileException if the text is anything else
   */
  public static AwkExpression compileExpression(String text) {
    return new AwkExpression(text);
  }

  /** This process's environment as its user set it, for {@link AwkRun#environment}. */
  public static Map<String, String> processEnvironment() {
    return ProcessEnvironment.read();
  }
}
