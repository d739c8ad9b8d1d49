package io.mrawk;

import io.mrawk.eval.Optimization;
import io.mrawk.eval.Preloader;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  /** The launcher overrides LC_ALL for the JVM. Here it keeps "=" and the user's value, if any. */
  private static final String USERS_LOCALE = "MRAWK_LC_ALL";

  private static final char UNDECODED = 0xFFFD;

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
    return new Compilation(files, includes, Language.GAWK, Optimization.ADAPTIVE).run();
  }

  /**
   * Compiles one expression, such as {@code $2 * rate}.
   *
   * @throws CompileException if the text is anything else
   */
  public static AwkExpression compileExpression(String text) {
    return new AwkExpression(text);
  }

  /**
   * For mrawk's own command line, which calls this first so as to start sooner.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Javadoc has had this tag since Java 9.
  public static void preload() {
    Preloader.start();
  }

  /** This process's environment as its user set it, for {@link AwkRun#environment}. */
  public static Map<String, String> processEnvironment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    if (environment.toString().indexOf(UNDECODED) >= 0) {
      restoreBytes(environment);
    }
    String locale = environment.remove(USERS_LOCALE);
    if (locale != null && locale.isEmpty()) {
      environment.remove("LC_ALL");
    } else if (locale != null) {
      environment.put("LC_ALL", locale.substring(1));
    }
    return environment;
  }

  /** Java drops the bytes that it cannot decode, and Linux still has them. */
  private static void restoreBytes(Map<String, String> environment) {
    Path file = Path.of("/proc/self/environ");
    try {
      byte[] entries = Files.isReadable(file) ? Files.readAllBytes(file) : new byte[0];
      for (String entry : ExactText.decode(new Str(entries)).split("\0", -1)) {
        int equals = entry.indexOf('=');
        if (equals > 0) {
          environment.replace(entry.substring(0, equals), entry.substring(equals + 1));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
