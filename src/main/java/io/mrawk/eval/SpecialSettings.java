package io.mrawk.eval;

import io.mrawk.format.Format;
import io.mrawk.format.line.Lines;
import io.mrawk.runtime.Regexes;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Separator;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** What the special variables currently mean, in the form that the hot paths use. */
public final class SpecialSettings {
  public final Lines lines;

  /** The format of the output; null for plain lines, which quote nothing. */
  @Nullable Format quoting;

  public Separator outputFieldSeparator = new Separator(Str.of(" "));
  public Separator outputRecordSeparator = new Separator(Str.of("\n"));
  public Separator subscriptSeparator = new Separator(Str.of("\034"));
  public NumberFormat conversionFormat;
  public NumberFormat outputFormat;

  private final Regexes regexes;
  private boolean ignoreCase;

  SpecialSettings(Language language, Regexes regexes) {
    this.regexes = regexes;
    lines = new Lines(regexes, language);

    conversionFormat = NumberFormat.initial(language);
    outputFormat = conversionFormat;
  }

  /**
   * Takes on what another run of the script has set. The separators are copied, since the collector
   * would move shared ones next to what one thread writes, where others miss the cache for them.
   */
  public void copyFrom(SpecialSettings other) {
    outputFieldSeparator = new Separator(other.outputFieldSeparator);
    outputRecordSeparator = new Separator(other.outputRecordSeparator);
    subscriptSeparator = new Separator(other.subscriptSeparator);
    conversionFormat = other.conversionFormat;
    outputFormat = other.outputFormat;
    ignoreCase(other.ignoreCase);
    lines.copyFrom(other.lines);
  }

  /** Makes what {@code out} holds from {@code mark} on fit to be one printed field. */
  public void quote(ByteBuilder out, int mark, boolean alone) {
    if (quoting != null) {
      quoting.quote(out, mark, outputFieldSeparator, alone);
    }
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
