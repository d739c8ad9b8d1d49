package io.mrawk.parallel;

import io.mrawk.format.Formats;
import io.mrawk.format.Layout;
import io.mrawk.row.FolderColumns;
import io.mrawk.row.Header;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the reducer must know of a split before its entries. */
record SplitStart(
    Str fileName,
    Map<Str, Str> folders,
    boolean startsFile,
    @Nullable Header header,
    Str delimiter,
    boolean skipsSpaces) {
  void write(ByteBuilder out) {
    ValueCodec.writeText(fileName, out);
    out.append(startsFile ? 1 : 0);
    out.append(header == null ? 0 : 1);
    if (header != null) {
      out.append(header.isTyped() ? 1 : 0);
      PartEnd.write(header.names().stream().map(Value::of).toList(), out);
      ValueCodec.writeText(Objects.requireNonNullElse(header.line(), Str.EMPTY), out);
      ValueCodec.writeText(Objects.requireNonNullElse(header.delimiter(), Str.EMPTY), out);
    }
    ValueCodec.writeText(delimiter, out);
    out.append(skipsSpaces ? 1 : 0);
  }

  static SplitStart read(ValueReader in) {
    Str file = in.text();
    Map<Str, Str> folders = FolderColumns.of(ExactText.decode(file));
    return new SplitStart(
        file,
        folders,
        in.count() != 0,
        in.count() == 0 ? null : readHeader(in, folders),
        in.text(),
        in.count() != 0);
  }

  private static Header readHeader(ValueReader in, Map<Str, Str> folders) {
    boolean isTyped = in.count() != 0;
    List<Str> names =
        PartEnd.read((int) in.count(), in).stream().map(name -> (Str) name.content()).toList();
    Header ofText = new Header(names, in.text(), in.text(), "", folders, false);
    return isTyped ? Header.ofTyped(names) : ofText;
  }

  /** Whether the other's records are read as these are. */
  boolean isLaidOutAs(SplitStart other) {
    return Objects.equals(header, other.header)
        && folders.equals(other.folders)
        && delimiter.equals(other.delimiter)
        && skipsSpaces == other.skipsSpaces;
  }

  Layout layout(Formats formats) {
    Layout layout = formats.newLayout();
    layout.header = header;
    layout.folders = folders;
    layout.delimiter = delimiter;
    layout.skipsSpaces = skipsSpaces;
    return layout;
  }
}
