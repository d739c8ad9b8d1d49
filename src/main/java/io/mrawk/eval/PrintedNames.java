package io.mrawk.eval;

import io.mrawk.row.Columns;
import io.mrawk.row.NamedColumns;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Statement;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the names of the columns that a script prints, from its {@code print} statements. */
final class PrintedNames {
  private static final String REPAIR =
      "; assign the value to a column and print that, as in { $\"tax\" = $\"total\" * 0.2; print $\"id\", $\"tax\" }, or use --header and print the names in BEGIN";

  private final RunState state;
  private final List<Statement.Print> prints;

  PrintedNames(RunState state) {
    this.state = state;
    prints = state.program.facts().tablePrints();
  }

  private static boolean printsRecord(Statement.Print print) {
    List<Expression> items = print.arguments();
    return !print.formatted()
        && (items.isEmpty() || (items.size() == 1 && items.get(0).isRecord()));
  }

  /**
   * The names under these columns. Where the statements differ, one that knows a name gives it.
   *
   * @param ofRecord the names of a whole record, in the order in which it is printed
   */
  List<Str> under(NamedColumns columns, List<Str> ofRecord) {
    List<@Nullable Str> names = null;
    for (Statement.Print print : prints) {
      List<@Nullable Str> own =
          printsRecord(print) ? new ArrayList<>(ofRecord) : namesOf(print, columns);
      if (names != null && !merge(names, own)) {
        throw new Fault(
                "--print-header cannot name the columns, since this prints others than an earlier statement does")
            .at(print.span());
      }
      names = names == null ? own : names;
    }
    List<Str> known = new ArrayList<>();
    for (Str name : names == null ? ofRecord : names) {
      if (name == null) {
        throw new Fault("--print-header cannot know the name of this column" + REPAIR)
            .at(prints.get(0).arguments().get(known.size()).span());
      }
      known.add(name);
    }
    return known;
  }

  private static boolean merge(List<@Nullable Str> names, List<@Nullable Str> others) {
    boolean agree = names.size() == others.size();
    for (int i = 0; agree && i < names.size(); i++) {
      Str name = names.get(i);
      agree = name == null || others.get(i) == null || name.equals(others.get(i));
      names.set(i, name == null ? others.get(i) : name);
    }
    return agree;
  }

  private List<@Nullable Str> namesOf(Statement.Print print, NamedColumns columns) {
    if (print.formatted()) {
      throw new Fault("--print-header cannot know the names of what printf prints" + REPAIR)
          .at(print.span());
    }
    List<@Nullable Str> names = new ArrayList<>();
    for (Expression item : print.arguments()) {
      int column = item instanceof Expression.Field field ? columnOf(field.index(), columns) : 0;
      names.add(
          column >= 1 && column <= columns.names().size() ? columns.names().get(column - 1) : null);
    }
    return names;
  }

  /** The column that an index selects in every record, or 0 if that is not known. */
  private int columnOf(Expression index, NamedColumns columns) {
    if (index instanceof Expression.NumberLiteral number) {
      return (int) number.value();
    }
    if (index instanceof Expression.StringLiteral name) {
      return columns.find(name.value(), true, state.record.row);
    }
    if (index instanceof Expression.Variable variable && variable.name().equals("NF")) {
      return columns.names().size();
    }
    if (index instanceof Expression.Variable variable
        && !state.program.facts().assigns(variable.name())) {
      Value given = Globals.read(state, variable.name());
      int named =
          given.content() instanceof Str name
              ? columns.find(name, false, state.record.row)
              : Columns.UNNAMED;
      return named == Columns.UNNAMED ? (int) given.toNumber() : named;
    }
    return 0;
  }
}
