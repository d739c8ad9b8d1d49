package io.mrawk.format.json;

import io.mrawk.row.Columns;
import io.mrawk.row.Row;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import java.util.Arrays;

/** A record that is JSON. Its columns are the paths into it, so it has no numbered fields. */
public final class JsonRow extends TextRow {
  public final JsonDocument document = new JsonDocument();
  private final Paths paths;

  /** The columns of one input. Column -1 is the path that the script has last computed. */
  static final class Paths extends Columns {
    private JsonPath[] known = {new JsonPath(Str.EMPTY)};

    @Override
    public int find(Str name, boolean isLiteral, Row row) {
      int index = isLiteral ? known.length : 0;
      known = isLiteral ? Arrays.copyOf(known, index + 1) : known;
      known[index] = ((JsonRow) row).document.path(name);
      return -index - 1;
    }

    @Override
    public boolean has(Str name, Row row) {
      JsonDocument json = ((JsonRow) row).document;
      return json.find(json.path(name)) != JsonDocument.MISSING;
    }

    @Override
    public int findToAssign(Str name, boolean isLiteral, Row row) {
      throw new Fault(
          "cannot assign to $\""
              + name
              + "\" under --jsonl; use from_json($0, record), change that array, and print to_json(record)");
    }
  }

  JsonRow(Paths paths) {
    this.paths = paths;
    columns = paths;
  }

  @Override
  public void set(byte[] text, int from, int to) {
    set(text, from, to, false);
  }

  void set(byte[] text, int from, int to, boolean wasScanned) {
    setText(text, from, to);
    complete = from == to;
    document.turnTo(text, from, to, wasScanned);
  }

  @Override
  public void findFields(int wanted) {
    throw new Fault(
        "under --jsonl a record has no NF or numbered fields; name a value, as in $\"user\","
            + " or read a file of plain text after INPUTMODE=text");
  }

  @Override
  public Object value(int column) {
    return document.scalar(document.find(paths.known[-column - 1]));
  }

  @Override
  public void addTo(HeldBytes held) {
    document.addTo(held);
  }
}
