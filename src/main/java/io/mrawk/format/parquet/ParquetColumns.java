package io.mrawk.format.parquet;

import io.mrawk.format.json.JsonDocument;
import io.mrawk.format.json.JsonWriter;
import io.mrawk.row.Columns;
import io.mrawk.row.NamedColumns;
import io.mrawk.row.Row;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Tag;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.ExactText;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The names of a Parquet file's columns, the paths into its nested ones, and the names that only
 * other files of its table have. It also serves the copies of rows that threads and tasks pass on.
 */
public final class ParquetColumns extends Columns {
  /** Past the fields of any row. */
  private static final int ABSENT = Integer.MAX_VALUE;

  private final NamedColumns own;
  private final Predicate<Str> isInOtherFile;
  private final JsonWriter json = new JsonWriter(new ByteBuilder(), new Control());
  private final JsonDocument document = new JsonDocument();

  /** The computed columns. The first is for the name that the script has last computed. */
  private final List<Path> paths = new ArrayList<>(List.of(new Path(Str.EMPTY, Str.EMPTY, ABSENT)));

  /** The value and name that the document was last made of. */
  private Object parsedValue = Tag.UNSET;

  private Str parsedName = Str.EMPTY;

  /** A name that starts with that of a column. */
  private static final class Path {
    final Str name;
    final Str columnName;
    final int column;

    /**
     * The innermost member of a struct that the name starts with, in the row that was last seen.
     */
    @Nullable ParquetRow row;

    Str memberName = Str.EMPTY;
    int member;

    Path(Str name, Str columnName, int column) {
      this.name = name;
      this.columnName = columnName;
      this.column = column;
    }

    /** The negative column of that member, or 0 if there is none. */
    @SuppressWarnings("ReferenceEquality")
    int memberIn(Row current) {
      if (current != row && current instanceof ParquetRow stored) {
        row = stored;
        member = 0;
        for (Str start : startsOf(name)) {
          if (member == 0) {
            member = stored.members.getOrDefault(start, 0);
            memberName = start;
          }
        }
      }
      return current == row ? member : 0;
    }
  }

  private ParquetColumns(NamedColumns own, Predicate<Str> isInOtherFile) {
    this.own = own;
    this.isInOtherFile = isInOtherFile;
  }

  /** Its type is the superclass, so that checking a caller's code does not load this class. */
  public static Columns over(NamedColumns own, Predicate<Str> isInOtherFile) {
    return new ParquetColumns(own, isInOtherFile);
  }

  /** The name, and then each start of it that a step follows, from the longest on. */
  private static List<Str> startsOf(Str name) {
    List<Str> starts = new ArrayList<>(List.of(name));
    for (int end = name.length(), from = name.peek(0) == '.' ? 1 : 0; end > from; end--) {
      if (end == name.length()
          || ((name.at(end) == '.' || name.at(end) == '[') && name.at(end - 1) != '\\')) {
        starts.add(ExactText.encode(ExactText.decode(name.slice(from, end)).replace("\\.", ".")));
      }
    }
    return starts;
  }

  private @Nullable Path pathOf(Str name, Row row) {
    for (Str start : startsOf(name)) {
      if (own.has(start, row)) {
        return new Path(name, start, own.find(start, true, row));
      }
    }
    return null;
  }

  @Override
  public int find(Str name, boolean isLiteral, Row row) {
    if (!own.isNew(name, isLiteral)) {
      return own.find(name, isLiteral, row);
    }
    Path path = pathOf(name.copy(), row);
    if (path == null && startsOf(name).stream().noneMatch(isInOtherFile)) {
      return own.find(name, isLiteral, row);
    }
    path = path == null ? new Path(Str.EMPTY, Str.EMPTY, ABSENT) : path;
    if (!isLiteral) {
      paths.set(0, path);
      return COMPUTED;
    }
    paths.add(path);
    return COMPUTED - (paths.size() - 1);
  }

  /** A member of a struct is read as a column is, with no JSON in between. */
  @Override
  public int findLiteral(int site, Str name, Row row) {
    int column = super.findLiteral(site, name, row);
    if (column > COMPUTED) {
      return column;
    }
    Path path = paths.get(COMPUTED - column);
    return path.memberIn(row) != 0 && path.memberName.length() == name.length()
        ? path.member
        : column;
  }

  @Override
  public Str value(int column, Row row) {
    return document.scalar(findInJson(paths.get(COMPUTED - column), row));
  }

  /** The value is wrapped in an object, so that JSON's rules for paths apply to the whole name. */
  @SuppressWarnings("ReferenceEquality")
  private int findInJson(Path path, Row row) {
    if (path.column > row.count) {
      return JsonDocument.MISSING;
    }
    boolean isInMember = path.memberIn(row) != 0;
    Str name = isInMember ? path.memberName : path.columnName;
    int column = isInMember ? path.member : path.column;
    Object value = row.value(column);
    if (value != parsedValue || value instanceof Tag || !name.equals(parsedName)) {
      json.out().append('{');
      json.write(name.plain(), 0);
      json.out().append(':');
      json.write(value, value instanceof Tag ? row.number(column, Language.GAWK) : 0);
      json.out().append('}');
      Str text = json.out().take(0);
      document.of(text.bytes, text.start, text.end);
      parsedValue = value;
      parsedName = name;
    }
    return document.find(document.path(path.name));
  }

  @Override
  public boolean has(Str name, Row row) {
    if (own.has(name, row)) {
      return true;
    }
    Path path = pathOf(name.copy(), row);
    return path != null && findInJson(path, row) != JsonDocument.MISSING;
  }

  @Override
  public boolean hasTypes() {
    return true;
  }

  @Override
  public int findToAssign(Str name, boolean isLiteral, Row row) {
    if (!own.has(name, row) && has(name, row)) {
      throw new Fault(
          "cannot assign to $\"" + name + "\", which lies within a column; assign to a new name");
    }
    return own.findToAssign(name, isLiteral, row);
  }
}
