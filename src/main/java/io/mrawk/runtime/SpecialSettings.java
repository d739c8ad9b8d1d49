package io.mrawk.runtime;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.runtime.record.FieldSplitter;
import io.mrawk.runtime.record.RecordSeparator;
import io.mrawk.runtime.record.Splitters;
import io.mrawk.runtime.record.WidthSplitter;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** What the special variables currently mean, in the form that the hot paths use. */
public final class SpecialSettings {
  public final Dialect dialect;
  public final Regexes regexes;

  public Str outputFieldSeparator = Str.of(" ").copy();
  public Str outputRecordSeparator = Str.of("\n").copy();
  public Str subscriptSeparator = Str.of("\034").copy();
  public NumberFormat conversionFormat;
  public NumberFormat outputFormat;

  private boolean ignoreCase;
  private FieldSplitter splitter;
  private RecordSeparator recordSeparator;

  /** FS, FPAT or FIELDWIDTHS: whichever was assigned last. */
  private SpecialVariable splitBy = SpecialVariable.FS;

  private Str splitText = Str.of(" ");
  private Str recordSeparatorText = Str.of("\n");

  public SpecialSettings(Dialect dialect, Regexes regexes) {
    this.dialect = dialect;
    this.regexes = regexes;
    conversionFormat = NumberFormat.initial(dialect.language());
    outputFormat = conversionFormat;
    splitter = chooseSplitter();
    recordSeparator = chooseRecordSeparator();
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
    separateRecordsBy(other.recordSeparatorText);
    splitBy(other.splitBy, other.splitText);
  }

  public boolean ignoresCase() {
    return ignoreCase;
  }

  public FieldSplitter splitter() {
    return splitter;
  }

  public RecordSeparator recordSeparator() {
    return recordSeparator;
  }

  /** The word for PROCINFO["FS"]. */
  public String splitMethod() {
    return splitBy.name();
  }

  public void ignoreCase(boolean ignore) {
    if (ignore != ignoreCase) {
      ignoreCase = ignore;
      regexes.ignoreCase(ignore);
      splitter = chooseSplitter();
      recordSeparator = chooseRecordSeparator();
    }
  }

  public void splitBy(SpecialVariable variable, Str text) {
    splitBy = variable;
    splitText = text;
    splitter = chooseSplitter();
  }

  public void separateRecordsBy(Str text) {
    if (!text.equals(recordSeparatorText) || text instanceof RegexStr) {
      recordSeparatorText = text;
      recordSeparator = chooseRecordSeparator();
      splitter = chooseSplitter();
    }
  }

  private FieldSplitter chooseSplitter() {
    FieldSplitter own = dialect.input().splitter();
    if (own != null) {
      return own;
    }
    if (splitBy == SpecialVariable.FPAT) {
      return Splitters.byContent(regexes.matcher(splitText), dialect.utf8());
    }
    if (splitBy == SpecialVariable.FIELDWIDTHS) {
      return new WidthSplitter(splitText, dialect.utf8());
    }
    return recordSeparatorText.isEmpty() && dialect.language() != Language.MAWK
        ? Splitters.forParagraphs(splitText, regexes)
        : Splitters.forSeparator(splitText, regexes);
  }

  private RecordSeparator chooseRecordSeparator() {
    Str text = recordSeparatorText;
    RecordSeparator own = dialect.input().newSeparator();
    if (own != null) {
      return own;
    }
    if (text.isEmpty()) {
      return new RecordSeparator.AtBlankLines();
    }
    return dialect.language() == Language.POSIX
            || (text.length() == 1 && !(text instanceof RegexStr))
        ? new RecordSeparator.AtByte(text.at(0))
        : new RecordSeparator.AtMatch(regexes.unshared(text));
  }
}
