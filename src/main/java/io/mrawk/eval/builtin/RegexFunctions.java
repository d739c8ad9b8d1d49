package io.mrawk.eval.builtin;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Pattern;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.regex.Matcher;
import io.mrawk.runtime.Substitution;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** {@code match}, {@code sub}, {@code gsub} and {@code gensub}. */
public final class RegexFunctions {
  private RegexFunctions() {}

  /** {@code match}, which also sets RSTART and RLENGTH. */
  public record Match(Expr subject, Pattern pattern, @Nullable Place groups)
      implements NumericExpr {
    @Override
    public double number(RunState state) {
      Str text = subject.text(state);
      Matcher matcher = pattern.matcher(state);
      AwkArray array = groups == null ? null : groups.array(state);
      boolean found = matcher.find(text.bytes, text.start, text.end, text.start);
      int start = found ? state.nodes.characters.count(text, matcher.start()) + 1 : 0;
      int length =
          found ? state.nodes.characters.count(text.bytes, matcher.start(), matcher.end()) : -1;
      state.specials.set(SpecialVariable.RSTART, start);
      state.specials.set(SpecialVariable.RLENGTH, length);
      if (array != null) {
        array.clear();
        if (found) {
          storeGroups(state, text, matcher.groups(text.bytes, text.start, text.end), array);
        }
      }
      return start;
    }
  }

  static void storeGroups(RunState state, Str text, int[] bounds, AwkArray array) {
    for (int group = 0; 2 * group < bounds.length; group++) {
      int start = bounds[2 * group];
      int end = bounds[2 * group + 1];
      if (start >= 0) {
        array.put(group, Value.of(new InputStr(text.bytes, start, end)));
        storeMeasure(state, array, group, "start", state.nodes.characters.count(text, start) + 1);
        storeMeasure(
            state, array, group, "length", state.nodes.characters.count(text.bytes, start, end));
      }
    }
  }

  private static void storeMeasure(
      RunState state, AwkArray array, int group, String name, int value) {
    ByteBuilder key = state.scratch;
    int mark = key.length();
    Numbers.appendInteger(key, group);
    key.append(state.settings.subscriptSeparator);
    key.appendAscii(name);
    array.put(key.take(mark), Value.of(value));
  }

  /** {@code which} is 1 for sub. Without a target the result is only counted. */
  public record Substitute(
      int which, Pattern pattern, Expr replacement, Expr subject, @Nullable Place target)
      implements NumericExpr {
    @Override
    public double number(RunState state) {
      Matcher matcher = pattern.matcher(state);
      Str with = replacement.text(state);
      Place place = target == null ? null : target.pinned(state);
      Str text = place == null ? subject.text(state) : place.text(state);
      Substitution.Style style =
          state.language == Language.GAWK ? Substitution.Style.GAWK : Substitution.Style.POSIX;
      if (which == 1 && with.isEmpty() && place != null && !(text instanceof RegexStr)) {
        return remove(state, matcher, text, place);
      }
      int mark = state.scratch.length();
      int count =
          Substitution.replace(matcher, text, with, style, which, state.nodes.utf8, state.scratch);
      if (count > 0) {
        Str result = state.scratch.take(mark);
        if (place != null) {
          place.store(state, text instanceof RegexStr ? new RegexStr(result) : result, 0);
        }
      }
      return count;
    }
  }

  /**
   * {@code sub} with no replacement. Taking a match off either end, as loops do, copies nothing.
   */
  static int remove(RunState state, Matcher matcher, Str text, Place place) {
    if (!matcher.find(text.bytes, text.start, text.end, text.start)) {
      return 0;
    }
    Str before = new Str(text.bytes, text.start, matcher.start());
    Str after = new Str(text.bytes, matcher.end(), text.end);
    Str rest = before.isEmpty() ? after : before;
    if (!before.isEmpty() && !after.isEmpty()) {
      int mark = state.scratch.length();
      state.scratch.append(before);
      state.scratch.append(after);
      rest = state.scratch.take(mark);
    }
    place.store(state, rest, 0);
    return 1;
  }

  /** {@code gensub}, which returns its result and changes nothing. */
  public record Gensub(Pattern pattern, Expr replacement, Expr how, Expr subject)
      implements TextExpr {
    @Override
    public Str text(RunState state) {
      Matcher matcher = pattern.matcher(state);
      Str with = replacement.text(state);
      Object selector = how.value(state);
      int which =
          selector instanceof Str word
                  && !word.isEmpty()
                  && (word.at(0) == 'g' || word.at(0) == 'G')
              ? Substitution.EVERY_MATCH
              : Math.max((int) Values.number(selector, state.number, state.language), 1);
      Str text = subject.text(state);
      int mark = state.scratch.length();
      int count =
          Substitution.replace(
              matcher,
              text,
              with,
              Substitution.Style.GENSUB,
              which,
              state.nodes.utf8,
              state.scratch);
      return count == 0 ? text.plain() : state.scratch.take(mark);
    }
  }
}
