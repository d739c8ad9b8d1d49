package io.mrawk.eval;

import io.mrawk.format.json.JsonDocument;
import io.mrawk.format.line.Fields;
import io.mrawk.runtime.Characters;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.RandomNumbers;
import io.mrawk.runtime.Regexes;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Language;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the nodes of a program keep during one run, since they hold no state themselves. */
public final class NodeState {
  /** Whether lengths and positions count UTF-8 characters, and not bytes. */
  public final boolean utf8;

  public final Characters characters;
  public final Regexes regexes;
  public final Map<Str, PrintfFormat> formats = new HashMap<>();
  public final Map<String, HostFunction> hostFunctions = new HashMap<>();
  public final RandomNumbers random = new RandomNumbers();
  public final boolean[] openRanges;

  /** Where {@code split} finds its pieces. */
  public final Fields pieces = new Fields();

  /** It is made on first use, so that other scripts never load the parser. */
  private @Nullable JsonDocument json;

  NodeState(Program program, boolean utf8, Control control) {
    this.utf8 = utf8;
    characters = new Characters(utf8);
    regexes = new Regexes(program.counts().regexes, utf8, program.language(), control);
    openRanges = new boolean[program.counts().ranges];
    if (program.language() == Language.MAWK) {
      random.seed(Instant.now().getEpochSecond());
    }
  }

  /** A text as JSON. What has been parsed of it is kept until another text is asked for. */
  public JsonDocument json(Str text) {
    json = json == null ? new JsonDocument() : json;
    return json.of(text.bytes, text.start, text.end);
  }

  void forgetInput() {
    characters.forget();
    pieces.set(Str.EMPTY.bytes, 0, 0);
    json = null;
  }

  /** Drops the caches, and counts the rest. */
  void addTo(HeldBytes held) {
    regexes.forget();
    formats.clear();
    characters.forget();
    pieces.addTo(held);
    if (json != null) {
      json.addTo(held);
    }
  }
}
