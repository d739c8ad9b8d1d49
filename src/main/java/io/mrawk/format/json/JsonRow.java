package io.mrawk.format.json;

import io.mrawk.row.Columns;
import io.mrawk.row.Row;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A record that is JSON. Its columns are the paths into it, so it has no numbered fields. */
public final class JsonRow extends TextRow {
  public final JsonDocument document = new JsonDocument();
  private final Paths paths;

  /** Null unless the record was read by its shape. */
  private JsonShapes.@Nullable Gap shape;

  /** The columns of one input. Column -1 is the path that the script has last computed. */
  static final class Paths extends Columns {
    private final JsonShapes shapes = new JsonShapes();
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
    shape = null;
    document.turnTo(text, from, to, wasScanned);
    if (wasScanned) {
      paths.shapes.learn(document.scanner, text);
    }
  }

  /**
   * Becomes the record at {@code from} and returns its end, or as {@link JsonShapes#match} does.
   */
  int setIfOfKnownShape(byte[] text, int from, int limit) {
    if (shape != null && document.isScanned()) {
      paths.shapes.noteWaste();
    }
    int found = paths.shapes.match(document.scanner, text, from, limit);
    if (found != JsonShapes.NO_MATCH) {
      set(text, from, found, false);
      shape = paths.shapes.matched;
    }
    return found;
  }

  @Override
  public void findFields(int wanted) {
    throw new Fault(
        "under --jsonl a record has no NF or numbered fields; name a value, as in $\"user\","
            + " or read a file of plain text after INPUTMODE=text");
  }

  @Override
  public Object value(int column) {
    int path = -column - 1;
    int known = shape != null && path < shape.found.length ? shape.found[path] : 0;
    return document.scalar(known == 0 ? find(path) : known);
  }

  /** Only scalars are noted for a shape, since a match finds nothing else. */
  private int find(int path) {
    int value = document.find(paths.known[path]);
    if (shape != null
        && path > 0
        && (value == JsonDocument.MISSING || !document.isContainer(value))) {
      shape.found = Arrays.copyOf(shape.found, paths.known.length);
      shape.found[path] = value;
    }
    return value;
  }

  @Override
  public void addTo(HeldBytes held) {
    document.addTo(held);
  }
}
