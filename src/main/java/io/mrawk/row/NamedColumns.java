package io.mrawk.row;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.ExactText;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The column names in an input's header, and after them those that a script adds. */
public class NamedColumns extends Columns {
  private static final int AMBIGUOUS = -1;
  private static final int NAMES_SHOWN = 30;
  private static final int BYTES_PER_NAME = 128;

  public final Header header;
  private final List<Str> names = new ArrayList<>();
  private final Map<Str, Integer> numbers = new HashMap<>();

  /** The same by the names in small letters and without outer blanks. */
  private final Map<String, Integer> looseNumbers = new HashMap<>();

  public NamedColumns(Header header, Collection<Str> added) {
    this.header = header;
    MemoryLimit.claim((long) BYTES_PER_NAME * header.names().size());
    for (Str name : header.names()) {
      names.add(name);
      numbers.put(name, numbers.containsKey(name) ? AMBIGUOUS : names.size());
      looseNumbers.put(
          loose(name), looseNumbers.containsKey(loose(name)) ? AMBIGUOUS : names.size());
    }
    for (Str name : added) {
      add(name);
    }
  }

  /** Adds a column after the last one, unless one has this name. */
  public final void add(Str name) {
    MemoryLimit.claim(BYTES_PER_NAME);
    if (numberOf(name) == null) {
      names.add(name);
      numbers.put(name, names.size());
    }
  }

  /** A name in small letters and without outer blanks. */
  public static String loose(Str name) {
    return ExactText.decode(name).trim().toLowerCase(Locale.ROOT);
  }

  /**
   * The column of exactly this name, or else the header's that differs only in case and outer
   * blanks.
   */
  private @Nullable Integer numberOf(Str name) {
    Integer exact = numbers.get(name);
    return exact != null || name.isEmpty() ? exact : looseNumbers.get(loose(name));
  }

  @Override
  public boolean has(Str name, Row row) {
    Integer number = numberOf(name);
    return number != null && number <= inFile();
  }

  public void addTo(HeldBytes held) {
    held.add((long) BYTES_PER_NAME * names.size());
    held.addValues(names.toArray());
  }

  /** How many of the names are the header's own. */
  public int inFile() {
    return header.names().size();
  }

  /** Whether assigning to this name adds a column. */
  public boolean isNew(Str name, boolean isLiteral) {
    return numberOf(name) == null
        && !name.isEmpty()
        && (isLiteral || !Numbers.isNumeric(Numbers.parseWhole(name.bytes, name.start, name.end)));
  }

  public List<Str> names() {
    return names;
  }

  /**
   * The field that a string selects: the column of that name. Failing that, a variable that spells
   * a number, as one from -v does, selects a field that the table has or may add next.
   */
  @Override
  public int find(Str name, boolean isLiteral, Row row) {
    Integer number = numberOf(name);
    if (number == null) {
      double spelled = Numbers.parseWhole(name.bytes, name.start, name.end);
      if (!isLiteral
          && Numbers.isNumeric(spelled)
          && (spelled <= names.size() + 1 || spelled <= row.countAll() + 1)) {
        return UNNAMED;
      }
      throw new Fault("no column is named \"" + name + "\"; " + describe() + advice(name));
    }
    if (number == AMBIGUOUS) {
      throw new Fault("more than one column is named \"" + name + "\"; select it by number");
    }
    return number;
  }

  private String describe() {
    if (inFile() == 0) {
      return "no header has been read";
    }
    StringBuilder list = new StringBuilder("the header has ");
    for (int i = 0; i < Math.min(names.size(), NAMES_SHOWN); i++) {
      list.append(i == 0 ? "\"" : ", \"").append(names.get(i)).append('"');
    }
    return list + (names.size() > NAMES_SHOWN ? " and more" : "");
  }

  /** The likeliest reason why a name is missing. */
  private String advice(Str missing) {
    for (Str name : names) {
      if (name.toString().equals("\"" + missing + "\"")) {
        return "; to read quoted fields, use --csv";
      }
      if (!Str.of(name.toString()).equals(name)) {
        return "; the header is not UTF-8, so convert the file first, as iconv -f WINDOWS-1252 -t UTF-8 does";
      }
    }
    if (!header.advice().isEmpty()) {
      return header.advice();
    }
    return inFile() == 1 || names.contains(Str.EMPTY)
        ? "; if that is a title, use --skip-lines"
        : "";
  }
}
