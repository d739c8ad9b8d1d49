package io.mrawk.format.json;

import io.mrawk.row.Columns;
import io.mrawk.row.Row;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;

/** A record that is JSON. Its columns are the paths into it, so it has no numbered fields. */
public final class JsonRow extends TextRow {
  private final JsonDocument document = new JsonDocument();

  /** The path of column -1 comes first. It is the one that the script has last computed. */
  private final List<JsonPath> paths = new ArrayList<>(List.of(new JsonPath(Str.EMPTY)));

  private final Columns columns =
      new Columns() {
        @Override
        public int find(Str name, boolean isLiteral, Row row) {
          if (!isLiteral) {
            paths.set(0, document.path(name));
            return -1;
          }
          paths.add(new JsonPath(name));
          return -paths.size();
        }

        @Override
        public int findToAssign(Str name, boolean isLiteral, Row row) {
          throw new Fault(
              "cannot assign to $\""
                  + name
                  + "\" under --jsonl; use from_json($0, record), change that array, and print to_json(record)");
        }
      };

  @Override
  public void set(byte[] text, int from, int to) {
    setText(text, from, to);
    complete = from == to;
  }

  /** The record, with all that has been parsed of it so far. */
  public JsonDocument document() {
    return document.of(bytes, start, end);
  }

  @Override
  public Columns ownColumns() {
    return columns;
  }

  @Override
  public void findFields(int wanted) {
    throw new Fault(
        "under --jsonl a record has no NF or numbered fields; name a value, as in $\"user\","
            + " or split a line of text with split($0, parts)");
  }

  @Override
  public Object value(int column) {
    JsonDocument json = document();
    return json.scalar(json.find(paths.get(-column - 1)));
  }

  @Override
  public void addTo(HeldBytes held) {
    document.addTo(held);
  }
}
