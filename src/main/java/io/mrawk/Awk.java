package io.mrawk;

import io.mrawk.eval.Optimization;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import java.util.HashMap;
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
  /** Where the launcher keeps the user's LC_ALL, which it overrides for the JVM. */
  private static final String USERS_LOCALE = "MRAWK_LC_ALL";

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
    return compile(new ScriptFiles(includes, "."), sources);
  }

  private static AwkProgram compile(Includes includes, Source... sources) {
    List<SourceFile> files = Stream.of(sources).map(Source::file).toList();
    return new Compilation(files, includes, false, Optimization.ADAPTIVE).run();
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
    Map<String, String> environment = new HashMap<>(System.getenv());
    String locale = environment.remove(USERS_LOCALE);
    if (locale != null && locale.isEmpty()) {
      environment.remove("LC_ALL");
    } else if (locale != null) {
      environment.put("LC_ALL", locale);
    }
    return environment;
  }
}
