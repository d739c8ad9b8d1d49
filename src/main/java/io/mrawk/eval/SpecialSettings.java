package io.mrawk.eval;

import io.mrawk.format.Format;
import io.mrawk.format.line.Lines;
import io.mrawk.runtime.Regexes;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** What the special variables currently mean, in the form that the hot paths use. */
public final class SpecialSettings {
  public final Lines lines;

  /** How {@code print} quotes a field. */
  public Format quoting;

  public Str outputFieldSeparator = Str.of(" ").copy();
  public Str outputRecordSeparator = Str.of("\n").copy();
  public Str subscriptSeparator = Str.of("\034").copy();
  public NumberFormat conversionFormat;
  public NumberFormat outputFormat;

  private final Regexes regexes;
  private boolean ignoreCase;

  SpecialSettings(Language language, Regexes regexes) {
    this.regexes = regexes;
    lines = new Lines(regexes, language);
    quoting = lines;
    conversionFormat = NumberFormat.initial(language);
    outputFormat = conversionFormat;
  }

  /**
   * Takes on what another run of the script has set. The separators are copied, since the collector
   * would move shared ones next to what one thread writes, where others miss the cache for them.
   */
  public void copyFrom(SpecialSettings other) {
    outputFieldSeparator = other.outputFieldSeparator.copy();
    outputRecordSeparator = other.outputRecordSeparator.copy();
    subscriptSeparator = other.subscriptSeparator.copy();
    conversionFormat = other.conversionFormat;
    outputFormat = other.outputFormat;
    ignoreCase(other.ignoreCase);
    lines.copyFrom(other.lines);
  }

  public boolean ignoresCase() {
    return ignoreCase;
  }

  void ignoreCase(boolean ignore) {
    if (ignore != ignoreCase) {
      ignoreCase = ignore;
      regexes.ignoreCase(ignore);
      lines.copyFrom(lines);
    }
  }
}
