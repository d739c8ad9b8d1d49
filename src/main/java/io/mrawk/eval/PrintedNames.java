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
   * @param all those columns and the ones that have only a name, as a folder or a path has
   * @param ofRecord the names of a whole record, in the order in which it is printed
   */
  List<Str> under(NamedColumns columns, Columns all, List<Str> ofRecord) {
    List<@Nullable Str> names = null;
    for (Statement.Print print : prints) {
      List<@Nullable Str> own =
          printsRecord(print) ? new ArrayList<>(ofRecord) : namesOf(print, columns, all);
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

  private List<@Nullable Str> namesOf(Statement.Print print, NamedColumns columns, Columns all) {
    if (print.formatted()) {
      throw new Fault("--print-header cannot know the names of what printf prints" + REPAIR)
          .at(print.span());
    }
    List<@Nullable Str> names = new ArrayList<>();
    for (Expression item : print.arguments()) {
      names.add(
          item instanceof Expression.Field field
              ? nameOf(field.index(), columns.names(), all)
              : null);
    }
    return names;
  }

  /** The name of the column that an index selects in every record, or null if that is not known. */
  private @Nullable Str nameOf(Expression index, List<Str> numbered, Columns all) {
    Value given;
    if (index instanceof Expression.NumberLiteral number) {
      given = Value.of(number.value());
    } else if (index instanceof Expression.StringLiteral name) {
      given = Value.of(name.value());
    } else if (index instanceof Expression.Variable variable && variable.name().equals("NF")) {
      given = Value.of(numbered.size());
    } else if (index instanceof Expression.Variable variable
        && !state.program.facts().assigns(variable.name())) {
      given = Globals.read(state, variable.name());
    } else {
      return null;
    }
    int column = Columns.UNNAMED;
    if (given.content() instanceof Str name) {
      column = all.find(name, index instanceof Expression.StringLiteral, state.record.row);
      if (column < 0) {
        return name.plain();
      }
    }
    column = column == Columns.UNNAMED ? (int) given.toNumber() : column;
    return column >= 1 && column <= numbered.size() ? numbered.get(column - 1) : null;
  }
}
