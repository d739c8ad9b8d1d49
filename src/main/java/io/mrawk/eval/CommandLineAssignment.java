package io.mrawk.eval;

import io.mrawk.host.Locator;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Escapes;
import io.mrawk.text.Bytes;
import io.mrawk.text.ExactText;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import org.jspecify.annotations.Nullable;

/** {@code name=value} from a command line. */
public record CommandLineAssignment(String name, Value value) {
  /** Null if the word does not start with a name and an equals sign. */
  public static @Nullable CommandLineAssignment parse(Str word, Language language) {
    int equals = Bytes.indexOf(word.bytes, word.start, word.end, '=') - word.start;
    if (equals <= 0) {
      return null;
    }
    String name = word.slice(0, equals).toString();
    int colons = name.indexOf("::");
    boolean valid =
        colons < 0
            ? isName(name)
            : isName(name.substring(0, colons)) && isName(name.substring(colons + 2));
    return valid
        ? new CommandLineAssignment(
            name.startsWith("awk::") ? name.substring(colons + 2) : name,
            valueOf(word.slice(equals + 1, word.length()), language))
        : null;
  }

  /** Whether a word that reads as an assignment is a file or folder instead, since one exists. */
  public static boolean namesFile(Str word, Language language, @Nullable Locator files) {
    try {
      return language != Language.POSIX
          && files != null
          && Files.exists(files.locate(ExactText.decode(word)));
    } catch (IOException | InvalidPathException refused) {
      return false;
    }
  }

  private static boolean isName(String text) {
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter > 'z'
          || !(letter == '_'
              || Character.isLetter(letter)
              || (i > 0 && Character.isDigit(letter)))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** A typed regex, or else input with its escapes replaced. */
  private static Value valueOf(Str text, Language language) {
    int length = text.length();
    return language != Language.MAWK
            && length >= 3
            && text.at(0) == '@'
            && text.at(1) == '/'
            && text.at(length - 1) == '/'
        ? Value.of(new RegexStr(text.slice(2, length - 1)))
        : Value.of(new InputStr(Escapes.replace(text, language)));
  }
}
