package io.mrawk.runtime.record;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Bytes;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The column names in an input's header, and after them those that a script adds. */
public final class Columns {
  private static final int AMBIGUOUS = -1;
  private static final int NAMES_SHOWN = 30;
  private static final int BYTES_PER_NAME = 128;
  private static final String USUAL_DELIMITERS = ",;\t|";

  private final List<Str> names = new ArrayList<>();
  private final Map<Str, Integer> numbers = new HashMap<>();
  private final int inFile;

  /** The option for a delimiter that the names hold, if they hold any. */
  private final @Nullable String betterOption;

  /** Splits a header as records are split. */
  public Columns(Str header, FieldSplitter splitter, Collection<Str> added) {
    if (!(splitter instanceof Csv)
        && Bytes.indexOf(header.bytes, header.start, header.end, '\r') >= 0) {
      throw new Fault("the header holds a CR; if lines end in CR alone, use -v RS='\\r'");
    }
    Fields fields = new Fields();
    fields.split(header, splitter);
    MemoryLimit.claim((long) BYTES_PER_NAME * fields.count());
    for (int field = 1; field <= fields.count(); field++) {
      Str name = fields.field(field).compact();
      names.add(name);
      numbers.put(name, numbers.containsKey(name) ? AMBIGUOUS : field);
    }
    inFile = names.size();
    betterOption = optionFor(header);
    if (inFile == 1 && betterOption != null) {
      throw new Fault(
          "the header \""
              + header
              + "\" is one column; to split it, use "
              + betterOption
              + ", or if it is a title, --skip-lines");
    }
    for (Str name : added) {
      add(name);
    }
  }

  /** Adds a column after the last one, unless one has this name. */
  public void add(Str name) {
    MemoryLimit.claim(BYTES_PER_NAME);
    if (numbers.putIfAbsent(name, names.size() + 1) == null) {
      names.add(name);
    }
  }

  public void addTo(HeldBytes held) {
    held.add((long) BYTES_PER_NAME * names.size());
    held.addValues(names.toArray());
  }

  /** Finds the commonest delimiter that stands outside quotes and yet within a name. */
  private @Nullable String optionFor(Str header) {
    int[] counts = new int[USUAL_DELIMITERS.length()];
    boolean isQuoted = false;
    for (int at = 0; at < header.length(); at++) {
      isQuoted ^= header.at(at) == '"';
      int kind = isQuoted ? -1 : USUAL_DELIMITERS.indexOf(header.at(at));
      if (kind >= 0) {
        counts[kind]++;
      }
    }
    String option = null;
    int most = 0;
    for (int kind = 0; kind < counts.length; kind++) {
      char delimiter = USUAL_DELIMITERS.charAt(kind);
      if (counts[kind] > most && counts[kind] >= inFile - 1 && isInAName(delimiter)) {
        most = counts[kind];
        option =
            delimiter == ','
                ? "--csv with no -F"
                : delimiter == '\t' ? "-F'\\t'" : "-F'" + delimiter + "'";
      }
    }
    return option;
  }

  private boolean isInAName(char delimiter) {
    for (Str name : names) {
      if (Bytes.indexOf(name.bytes, name.start, name.end, delimiter) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** How many of the names are the header's own. */
  public int inFile() {
    return inFile;
  }

  /** Whether assigning to this name adds a column. */
  public boolean isNew(Str name, boolean isConstant) {
    return !numbers.containsKey(name)
        && !name.isEmpty()
        && (isConstant || !Numbers.isNumeric(Numbers.parseWhole(name.bytes, name.start, name.end)));
  }

  public List<Str> names() {
    return names;
  }

  /**
   * The field that a string selects: the column of that name. Failing that, a variable that spells
   * a number, as one from -v does, selects a field that the table has or may add next.
   */
  public double number(Str name, boolean isConstant, CurrentRecord record) {
    Integer number = numbers.get(name);
    if (number == null) {
      double spelled = Numbers.parseWhole(name.bytes, name.start, name.end);
      if (!isConstant
          && Numbers.isNumeric(spelled)
          && (spelled <= names.size() + 1 || spelled <= record.count() + 1)) {
        return spelled;
      }
      throw new Fault("no column is named \"" + name + "\"; " + describe() + advice(name));
    }
    if (number == AMBIGUOUS) {
      throw new Fault("more than one column is named \"" + name + "\"; select it by number");
    }
    return number;
  }

  private String describe() {
    if (inFile == 0) {
      return "no header has been read, or its line is empty; --skip-lines passes over lines above it";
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
      if (name.toString().trim().equalsIgnoreCase(missing.toString())) {
        return "; case and spaces count, so write $\"" + name + "\"";
      }
    }
    if (betterOption != null) {
      return "; to split it otherwise, use " + betterOption;
    }
    return inFile == 1 || names.contains(Str.EMPTY) ? "; if that is a title, use --skip-lines" : "";
  }
}
