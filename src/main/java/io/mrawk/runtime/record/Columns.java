package io.mrawk.runtime.record;

import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The column names in an input's header. */
public final class Columns {
  private static final int AMBIGUOUS = -1;
  private static final int NAMES_SHOWN = 30;

  private final List<Str> names = new ArrayList<>();
  private final Map<Str, Integer> numbers = new HashMap<>();

  /** Splits a header as records are split. */
  public Columns(Str header, FieldSplitter splitter) {
    if (!(splitter instanceof Csv)
        && Bytes.indexOf(header.bytes, header.start, header.end, '\r') >= 0) {
      throw new Fault("the header holds a CR; if lines end in CR alone, use -v RS='\\r'");
    }
    Fields fields = new Fields();
    fields.split(header, splitter);
    for (int field = 1; field <= fields.count(); field++) {
      Str name = fields.field(field).compact();
      names.add(name);
      numbers.put(name, numbers.containsKey(name) ? AMBIGUOUS : field);
    }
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
      throw new Fault("no column is named \"" + name + "\"; " + describe());
    }
    if (number == AMBIGUOUS) {
      throw new Fault("more than one column is named \"" + name + "\"; select it by number");
    }
    return number;
  }

  private String describe() {
    if (names.isEmpty()) {
      return "no header has been read, or its line is empty";
    }
    StringBuilder list = new StringBuilder("the header has ");
    for (int i = 0; i < Math.min(names.size(), NAMES_SHOWN); i++) {
      list.append(i == 0 ? "\"" : ", \"").append(names.get(i)).append('"');
    }
    return list + (names.size() > NAMES_SHOWN ? " and more" : "");
  }
}
