package io.mrawk.run;

import io.mrawk.runtime.Option;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;

/** Divides an argument list into options and the words that follow them. */
final class OptionScanner {
  /** An option as it was given; the value of a flag is empty. */
  record Given(Option option, Str value) {}

  final List<Given> options = new ArrayList<>();

  /** Whether an option supplies the program, so that the first remaining word does not. */
  boolean hasProgram;

  private final List<Str> words;

  private int next;

  private boolean ended;

  OptionScanner(List<Str> words) {
    this.words = words;
    while (!ended
        && next < words.size()
        && words.get(next).length() > 1
        && words.get(next).at(0) == '-') {
      Str word = words.get(next++);
      if (word.at(1) != '-') {
        scanLetters(word);
      } else if (word.length() == 2) {
        ended = true;
      } else {
        scanLong(word.slice(2, word.length()), word);
      }
    }
  }

  List<Str> remaining() {
    return words.subList(next, words.size());
  }

  private void scanLetters(Str word) {
    for (int at = 1; at < word.length(); at++) {
      Str rest = word.slice(at + 1, word.length());
      if (word.at(at) == 'W') {
        scanLong(rest.isEmpty() ? takeValue("-W") : rest, word);
        return;
      }
      Option option = Option.withLetter(word.at(at));
      if (option == null) {
        unknown(word);
        return;
      }
      String spelling = "-" + option.letter;
      if (option.takesValue() || (option == Option.PROFILE && !rest.isEmpty())) {
        add(option, spelling, rest.isEmpty() ? takeValue(spelling) : rest);
        return;
      }
      add(option, spelling, Str.EMPTY);
    }
  }

  private void scanLong(Str text, Str word) {
    int equals = Bytes.indexOf(text.bytes, text.start, text.end, '=') - text.start;
    String name = (equals < 0 ? text : text.slice(0, equals)).toString();
    Option option = Option.withName(name);
    boolean isFlag = option != null && option.help != null && !option.takesValue();
    if (option == null || (equals >= 0 && isFlag && option != Option.PROFILE)) {
      unknown(word);
    } else if (equals >= 0) {
      add(option, "--" + name, text.slice(equals + 1, text.length()));
    } else {
      add(option, "--" + name, option.takesValue() ? takeValue("--" + name) : Str.EMPTY);
    }
  }

  /** Once there is a program, an option that awk lacks is the script's own, as in gawk. */
  private void unknown(Str word) {
    if (!hasProgram) {
      throw Failure.usage("unknown option " + word + "; see mrawk --help");
    }
    next--;
    ended = true;
  }

  private Str takeValue(String spelling) {
    if (next == words.size()) {
      throw Failure.usage("the option " + spelling + " needs a value");
    }
    return words.get(next++);
  }

  private void add(Option option, String spelling, Str value) {
    if (option.help == null) {
      String advice = option == Option.LINT ? "; use mrawk check" : "";
      String name = spelling.startsWith("--") ? "" : " (--" + option.longName() + ")";
      throw Failure.unsupportedOption(
          "gawk's option " + spelling + name + " is not supported" + advice);
    }
    options.add(new Given(option, value));
    hasProgram |= option == Option.FILE || option == Option.SOURCE || option == Option.EXEC;
    ended = option == Option.EXEC;
  }
}
