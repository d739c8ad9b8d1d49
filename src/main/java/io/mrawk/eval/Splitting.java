package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Csv;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.FieldSplitter;
import io.mrawk.runtime.Fields;
import io.mrawk.runtime.Splitters;
import io.mrawk.runtime.Value;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** {@code split} and {@code patsplit}. */
final class Splitting {
  private Splitting() {}

  /** How a call divides its text. */
  interface Method extends Node {
    FieldSplitter splitter(Frame frame);
  }

  /** With no separator given. */
  record AsRecords() implements Method {
    @Override
    public FieldSplitter splitter(Frame frame) {
      Csv csv = frame.settings.csv();
      return csv != null
          ? csv
          : Splitters.forSeparator(frame.specials.text(SpecialVariable.FS), frame.regexes);
    }
  }

  record BySeparator(Expr separator) implements Method {
    @Override
    public FieldSplitter splitter(Frame frame) {
      return Splitters.forSeparator(separator.text(frame), frame.regexes);
    }
  }

  record ByRegex(Pattern separator) implements Method {
    @Override
    public FieldSplitter splitter(Frame frame) {
      return Splitters.atMatches(separator.matcher(frame), frame.utf8);
    }
  }

  record ByContent(Pattern content) implements Method {
    @Override
    public FieldSplitter splitter(Frame frame) {
      return Splitters.byContent(content.matcher(frame), frame.utf8);
    }
  }

  /** {@code keepsEnds} says that separators 0 and n are stored even if they are empty. */
  record Split(
      Expr subject, Place target, Method method, @Nullable Place separators, boolean keepsEnds)
      implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Str text = subject.text(frame);
      AwkArray array = target.array(frame);
      FieldSplitter splitter = method.splitter(frame);
      AwkArray between = separators == null ? null : separators.array(frame);
      Fields pieces = frame.pieces;
      // The pieces are slices, which must not pin a read buffer for each of many arrays.
      pieces.split(array.isNested() || between != null ? text.compact() : text, splitter);
      if (between != null) {
        storeSeparators(pieces, array, between, keepsEnds && !text.isEmpty());
      }
      int count = pieces.count();
      array.resetToList(count);
      for (int i = 1; i <= count; i++) {
        array.setObject(i, pieces.field(i));
      }
      return count;
    }
  }

  static void storeSeparators(Fields pieces, AwkArray target, AwkArray between, boolean keepsEnds) {
    if (target == between
        || Sorting.contains(target, between)
        || Sorting.contains(between, target)) {
      throw new Fault("the pieces and the separators need separate arrays");
    }
    between.clear();
    for (int i = 0; i <= pieces.count(); i++) {
      Str separator = pieces.separator(i);
      if (keepsEnds || !separator.isEmpty() || (i > 0 && i < pieces.count())) {
        between.put(i, Value.of(separator));
      }
    }
  }
}
