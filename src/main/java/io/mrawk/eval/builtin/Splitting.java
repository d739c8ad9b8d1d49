package io.mrawk.eval.builtin;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Pattern;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.format.line.FieldSplitter;
import io.mrawk.format.line.Fields;
import io.mrawk.format.line.Splitters;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** {@code split} and {@code patsplit}. */
public final class Splitting {
  private Splitting() {}

  /** How a call divides its text. */
  public interface Method extends Node {
    FieldSplitter splitter(RunState state);
  }

  /** With no separator given. */
  public record AsRecords() implements Method {
    @Override
    public FieldSplitter splitter(RunState state) {
      FieldSplitter own = state.streams.sources.splitter();
      return own != null
          ? own
          : Splitters.forSeparator(state.specials.text(SpecialVariable.FS), state.nodes.regexes);
    }
  }

  /** With a separator that is read as FS is. */
  public record BySeparator(Expr separator) implements Method {
    @Override
    public FieldSplitter splitter(RunState state) {
      return Splitters.forSeparator(separator.text(state), state.nodes.regexes);
    }
  }

  /** With a regex literal. */
  public record ByRegex(Pattern separator) implements Method {
    @Override
    public FieldSplitter splitter(RunState state) {
      return new Splitters.AtMatches(separator.matcher(state), state.nodes.utf8);
    }
  }

  /** With a regex for the pieces themselves. */
  public record ByContent(Pattern content) implements Method {
    @Override
    public FieldSplitter splitter(RunState state) {
      return new Splitters.ByContent(content.matcher(state), state.nodes.utf8);
    }
  }

  /** {@code keepsEnds} says that separators 0 and n are stored even if they are empty. */
  public record Split(
      Expr subject, Place target, Method method, @Nullable Place separators, boolean keepsEnds)
      implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str text = subject.text(state);
      AwkArray array = target.array(state);
      FieldSplitter splitter = method.splitter(state);
      AwkArray between = separators == null ? null : separators.array(state);
      Fields pieces = state.nodes.pieces;
      // The pieces are slices, which must not pin a read buffer for each of many arrays.
      pieces.split(array.isNested() || between != null ? text.compact() : text, splitter);
      if (between != null) {
        storeSeparators(pieces, array, between, keepsEnds && !text.isEmpty());
      }
      int count = pieces.count;
      array.resetToList(count);
      for (int i = 1; i <= count; i++) {
        array.setObject(i, pieces.value(i));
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
    for (int i = 0; i <= pieces.count; i++) {
      Str separator = pieces.separator(i);
      if (keepsEnds || !separator.isEmpty() || (i > 0 && i < pieces.count)) {
        between.put(i, Value.of(separator));
      }
    }
  }
}
