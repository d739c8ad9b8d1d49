package io.mrawk.format.line;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.format.Format;
import io.mrawk.format.Layout;
import io.mrawk.format.RecordSeparator;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Regexes;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** awk's own format, in which RS, FS and their kin decide and nothing is quoted. */
public final class Lines implements Format {
  private static final Str NEWLINE = Str.of("\n");

  private final Regexes regexes;
  private final Language language;
  private final RecordSeparator atAnyLineEnd = new RecordSeparator.AtLineEnd(true);
  private final RecordSeparator atNewline = new RecordSeparator.AtLineEnd(false);

  /** FS, FPAT or FIELDWIDTHS: whichever was assigned last. */
  private SpecialVariable splitBy = SpecialVariable.FS;

  private Str splitText = Str.of(" ");
  private Str separatorText = NEWLINE;
  private FieldSplitter splitter = BlankSplitter.INSTANCE;
  private RecordSeparator separator = new RecordSeparator.AtByte('\n');
  private boolean endsAtNewline = true;

  public Lines(Regexes regexes, Language language) {
    this.regexes = regexes;
    this.language = language;
  }

  @Override
  public RecordSeparator separator() {
    return separator;
  }

  @Override
  public @Nullable RecordSeparator lineSeparator(boolean returnEndsLine) {
    return !endsAtNewline ? null : returnEndsLine ? atAnyLineEnd : atNewline;
  }

  @Override
  public TextRow newRow(Layout layout) {
    return layout.options.has(Option.HEADER)
        ? new TableFields(splitter, this, layout.skipsSpaces)
        : new Fields(splitter, this);
  }

  @Override
  public boolean isTable() {
    return false;
  }

  FieldSplitter splitter() {
    return splitter;
  }

  /** The word for PROCINFO["FS"]. */
  public String splitMethod() {
    return splitBy.name();
  }

  /** Takes on FS and RS as another run has them, and compiles them as IGNORECASE now says. */
  public void copyFrom(Lines other) {
    splitBy = other.splitBy;
    splitText = other.splitText;
    useSeparator(other.separatorText);
  }

  public void splitBy(SpecialVariable variable, Str text) {
    splitBy = variable;
    splitText = text;
    splitter = chooseSplitter();
  }

  public void separateRecordsBy(Str text) {
    if (!text.equals(separatorText) || text instanceof RegexStr) {
      useSeparator(text);
    }
  }

  private void useSeparator(Str text) {
    separatorText = text;
    endsAtNewline = text.equals(NEWLINE);
    if (text.isEmpty()) {
      separator = new RecordSeparator.AtBlankLines();
    } else if (language == Language.POSIX || (text.length() == 1 && !(text instanceof RegexStr))) {
      separator = new RecordSeparator.AtByte(text.at(0));
    } else {
      separator = new RecordSeparator.AtMatch(regexes.unshared(text));
    }
    splitter = chooseSplitter();
  }

  private FieldSplitter chooseSplitter() {
    if (splitBy == SpecialVariable.FPAT) {
      return new Splitters.ByContent(regexes.matcher(splitText), regexes.isUtf8());
    }
    if (splitBy == SpecialVariable.FIELDWIDTHS) {
      return new WidthSplitter(splitText, regexes.isUtf8());
    }
    return separatorText.isEmpty() && language != Language.MAWK
        ? Splitters.forParagraphs(splitText, regexes)
        : Splitters.forSeparator(splitText, regexes);
  }
}
