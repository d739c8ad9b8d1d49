package io.mrawk;

import io.mrawk.run.ScriptFiles;
import java.io.IOException;
import java.util.Map;

/**
 * Finds scripts as -f and {@code @include} do, for a tool that reads them and does not run them.
 */
public final class ScriptLoader {
  final ScriptFiles scripts;

  /** AWKPATH in the environment says where scripts are looked for. */
  public ScriptLoader(FileLocator files, Map<String, String> environment) {
    scripts = new ScriptFiles(files::locate, environment);
  }

  /**
   * A file that is reached by two names gets the same name both times.
   *
   * @throws IOException whose message is the reason to give the script's author
   */
  public Source load(String name) throws IOException {
    return new Source(scripts.load(name));
  }
}
