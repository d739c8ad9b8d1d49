package io.mrawk.script;

import java.util.List;
import java.util.Objects;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import org.jspecify.annotations.Nullable;

/** Makes engines for {@link javax.script.ScriptEngineManager}. */
public final class AwkScriptEngineFactory implements ScriptEngineFactory {
  @Override
  public String getEngineName() {
    return "mrawk";
  }

  @Override
  public String getEngineVersion() {
    return Objects.requireNonNullElse(
        getClass().getPackage().getImplementationVersion(), "unknown");
  }

  @Override
  public List<String> getExtensions() {
    return List.of("awk");
  }

  @Override
  public List<String> getMimeTypes() {
    return List.of("application/x-awk", "text/x-awk");
  }

  @Override
  public List<String> getNames() {
    return List.of("mrawk", "awk");
  }

  @Override
  public String getLanguageName() {
    return "awk";
  }

  @Override
  public String getLanguageVersion() {
    return "POSIX, with gawk 5.2's extensions";
  }

  @Override
  public @Nullable Object getParameter(String key) {
    return switch (key) {
      case ScriptEngine.NAME, ScriptEngine.ENGINE -> getEngineName();
      case ScriptEngine.ENGINE_VERSION -> getEngineVersion();
      case ScriptEngine.LANGUAGE -> getLanguageName();
      case ScriptEngine.LANGUAGE_VERSION -> getLanguageVersion();
      default -> null;
    };
  }

  /** Awk has no methods, so the object is the first argument. */
  @Override
  public String getMethodCallSyntax(String object, String method, String... arguments) {
    String rest = arguments.length == 0 ? "" : ", " + String.join(", ", arguments);
    return method + "(" + object + rest + ")";
  }

  @Override
  public String getOutputStatement(String text) {
    String escaped =
        text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r");
    return "print \"" + escaped + "\"";
  }

  @Override
  public String getProgram(String... statements) {
    return "BEGIN {\n" + String.join("\n", statements) + "\n}\n";
  }

  @Override
  public ScriptEngine getScriptEngine() {
    return new AwkScriptEngine(this);
  }
}
