package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.regex.Matcher;
import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.InputStr;
import io.mrawk.runtime.RegexStr;
import io.mrawk.runtime.Substitution;
import io.mrawk.runtime.Value;
import io.mrawk.runtime.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** {@code match}, {@code sub}, {@code gsub} and {@code gensub}. */
final class RegexFunctions {
  private RegexFunctions() {}

  record Match(Expr subject, Pattern pattern, @Nullable Place groups) implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Str text = subject.text(frame);
      Matcher matcher = pattern.matcher(frame);
      AwkArray array = groups == null ? null : groups.array(frame);
      boolean found = matcher.find(text.bytes, text.start, text.end, text.start);
      int start = found ? frame.characters.count(text, matcher.start()) + 1 : 0;
      int length = found ? frame.characters.count(text.bytes, matcher.start(), matcher.end()) : -1;
      frame.specials.set(SpecialVariable.RSTART, start);
      frame.specials.set(SpecialVariable.RLENGTH, length);
      if (array != null) {
        array.clear();
        if (found) {
          storeGroups(frame, text, matcher.groups(text.bytes, text.start, text.end), array);
        }
      }
      return start;
    }
  }

  static void storeGroups(Frame frame, Str text, int[] bounds, AwkArray array) {
    for (int group = 0; 2 * group < bounds.length; group++) {
      int start = bounds[2 * group];
      int end = bounds[2 * group + 1];
      if (start >= 0) {
        array.put(group, Value.of(new InputStr(text.bytes, start, end)));
        storeMeasure(frame, array, group, "start", frame.characters.count(text, start) + 1);
        storeMeasure(frame, array, group, "length", frame.characters.count(text.bytes, start, end));
      }
    }
  }

  private static void storeMeasure(Frame frame, AwkArray array, int group, String name, int value) {
    ByteBuilder key = frame.scratch;
    int mark = key.length();
    Numbers.appendInteger(key, group);
    key.append(frame.settings.subscriptSeparator);
    key.appendAscii(name);
    array.put(key.take(mark), Value.of(value));
  }

  /** {@code which} is 1 for sub. Without a target the result is only counted. */
  record Substitute(
      int which, Pattern pattern, Expr replacement, Expr subject, @Nullable Place target)
      implements NumericExpr {
    @Override
    public double number(Frame frame) {
      Matcher matcher = pattern.matcher(frame);
      Str with = replacement.text(frame);
      Place place = target == null ? null : target.pinned(frame);
      Str text = place == null ? subject.text(frame) : place.text(frame);
      Substitution.Style style =
          frame.language == Language.GAWK ? Substitution.Style.GAWK : Substitution.Style.POSIX;
      int mark = frame.scratch.length();
      int count =
          Substitution.replace(matcher, text, with, style, which, frame.utf8, frame.scratch);
      if (count > 0) {
        Str result = frame.scratch.take(mark);
        if (place != null) {
          place.store(frame, text instanceof RegexStr ? new RegexStr(result) : result, 0);
        }
      }
      return count;
    }
  }

  record Gensub(Pattern pattern, Expr replacement, Expr how, Expr subject) implements TextExpr {
    @Override
    public Str text(Frame frame) {
      Matcher matcher = pattern.matcher(frame);
      Str with = replacement.text(frame);
      Object selector = how.value(frame);
      int which =
          selector instanceof Str word
                  && !word.isEmpty()
                  && (word.at(0) == 'g' || word.at(0) == 'G')
              ? Substitution.EVERY_MATCH
              : Math.max((int) Values.number(selector, frame.number, frame.language), 1);
      Str text = subject.text(frame);
      int mark = frame.scratch.length();
      int count =
          Substitution.replace(
              matcher, text, with, Substitution.Style.GENSUB, which, frame.utf8, frame.scratch);
      return count == 0 ? text.plain() : frame.scratch.take(mark);
    }
  }
}
