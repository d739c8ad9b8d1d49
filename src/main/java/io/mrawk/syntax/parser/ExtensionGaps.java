package io.mrawk.syntax.parser;

import io.mrawk.function.Origin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.List;

/** Finds what a script needs of gawk's extensions that mrawk lacks, so that a job can fork gawk. */
final class ExtensionGaps extends TreeWalker {
  private final Script script;
  private final ParseNotes notes;

  ExtensionGaps(Script script, ParseNotes notes) {
    this.script = script;
    this.notes = notes;
  }

  static void refuseUnknown(String name, Span span, ParseNotes notes) {
    List<String> names = new ArrayList<>();
    for (Origin extension : Origin.values()) {
      if (extension.isExtension()) {
        names.add(extension.word());
      }
    }
    notes.unsupported(
        span,
        "'@load' of " + Excerpt.quote(name) + " is not supported: mrawk cannot load native code",
        "mrawk has " + String.join(", ", names) + "; for any other, run this script with gawk");
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Call call
        && script.loaded().contains(Origin.FILEFUNCS)
        && List.of("fts", "statvfs").contains(call.function().text())) {
      refuse(
          call.function().span(),
          "'" + call.function().text() + "'",
          "read the output of find or df with getline");
    } else if (expression instanceof Expression.Element element
        && script.loaded().contains(Origin.READFILE)
        && element.array() instanceof Expression.Variable array
        && array.name().equals("PROCINFO")
        && element.subscripts().get(0) instanceof Expression.StringLiteral key
        && key.value().toString().equals("readfile")) {
      refuse(element.span(), "PROCINFO[\"readfile\"]", "set RS to \"^$\" to read each file whole");
    }
    super.walk(expression);
  }

  private void refuse(Span span, String feature, String alternative) {
    notes.unsupported(
        span, feature + " is not supported", alternative + ", or run this script with gawk");
  }
}
