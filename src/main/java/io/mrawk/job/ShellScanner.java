package io.mrawk.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the plain part of the shell's language. Anything else throws IllegalArgumentException, with
 * a message that completes "the script ...".
 */
final class ShellScanner {
  private static final Pattern PARAMETER =
      Pattern.compile("\\$(?:([1-9@]|[A-Za-z_]\\w*)|\\{([1-9]\\d?|@|[A-Za-z_]\\w*)})");
  private static final Pattern NUMBERED_ESCAPE =
      Pattern.compile("([0-7]{1,3})|x(\\p{XDigit}{1,2})");

  /** What a script's {@code $1} and {@code $NAME} stand for, and whether it has bash's quotes. */
  record Shell(List<String> arguments, Map<String, String> variables, boolean isBash) {}

  private final String text;
  private final @Nullable Shell shell;
  private final List<List<String>> commands = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private boolean inWord;
  private int at;

  private ShellScanner(String text, @Nullable Shell shell) {
    this.text = text;
    this.shell = shell;
  }

  /** The words of {@code text}, in which only quotes and backslashes are special. */
  static List<String> words(String text) {
    List<List<String>> commands = new ShellScanner(text, null).scan();
    return commands.isEmpty() ? List.of() : commands.get(0);
  }

  /** The simple commands of a script, with parameters expanded. */
  static List<List<String>> commands(String script, Shell shell) {
    return new ShellScanner(script, shell).scan();
  }

  private List<List<String>> scan() {
    while (at < text.length()) {
      char c = text.charAt(at++);
      switch (c) {
        case ' ', '\t' -> endWord();
        case '\'' -> singleQuoted();
        case '"' -> doubleQuoted();
        case '\\' -> escaped();
        case '$' -> dollar();
        default -> unquoted(c);
      }
    }
    endCommand();
    return commands;
  }

  private void unquoted(char c) {
    if (shell == null) {
      if (c == '\n' || c == '\r') {
        endWord();
      } else {
        append(c);
      }
    } else if (c == '\n' || c == ';') {
      endCommand();
    } else if (c == '#' && !inWord) {
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end;
    } else if ("|&<>()`*?[{}~".indexOf(c) >= 0) {
      throw uses(String.valueOf(c));
    } else {
      append(c);
    }
  }

  private void escaped() {
    char c = at < text.length() ? text.charAt(at++) : '\\';
    if (c != '\n') {
      append(c);
    }
  }

  private void singleQuoted() {
    inWord = true;
    for (char c = quotedCharacter(); c != '\''; c = quotedCharacter()) {
      word.append(c);
    }
  }

  private void doubleQuoted() {
    if (shell != null && shell.arguments.isEmpty() && text.startsWith("$@\"", at)) {
      at += 3;
      return;
    }
    inWord = true;
    for (char c = quotedCharacter(); c != '"'; c = quotedCharacter()) {
      if (c == '\\' && at < text.length() && "$`\"\\\n".indexOf(text.charAt(at)) >= 0) {
        escaped();
      } else if (c == '$' && shell != null) {
        expand(shell, true);
      } else if (c == '`' && shell != null) {
        throw uses("`");
      } else {
        word.append(c);
      }
    }
  }

  private void dollar() {
    if (text.startsWith("'", at) && (shell == null || shell.isBash)) {
      at++;
      inWord = true;
      for (char c = quotedCharacter(); c != '\''; c = quotedCharacter()) {
        word.append(c == '\\' ? controlCharacter() : c);
      }
    } else if (shell == null) {
      append('$');
    } else {
      expand(shell, false);
    }
  }

  private char controlCharacter() {
    Matcher number = NUMBERED_ESCAPE.matcher(text).region(at, text.length());
    if (number.lookingAt()) {
      at = number.end();
      int code =
          number.group(1) != null
              ? Integer.parseInt(number.group(1), 8)
              : Integer.parseInt(number.group(2), 16);
      if (code > Byte.MAX_VALUE) {
        throw uses("$'\\" + number.group() + "'");
      }
      return (char) code;
    }
    char letter = quotedCharacter();
    int known = "tnr\\'\"".indexOf(letter);
    if (known < 0) {
      throw uses("$'\\" + letter + "'");
    }
    return "\t\n\r\\'\"".charAt(known);
  }

  private void expand(Shell known, boolean quoted) {
    Matcher parameter = PARAMETER.matcher(text).region(at - 1, text.length());
    if (!parameter.lookingAt()) {
      throw uses(text.substring(at - 1, Math.min(at + 1, text.length())));
    }
    at = parameter.end();
    List<String> values = valuesOf(parameter.group(parameter.group(1) != null ? 1 : 2), known);
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      if (!quoted && value.chars().anyMatch(c -> " \t\n*?[".indexOf(c) >= 0)) {
        throw uses(parameter.group() + " without quotes");
      }
      if (i > 0) {
        endWord();
      }
      word.append(value);
      inWord |= quoted || !value.isEmpty();
    }
  }

  private static List<String> valuesOf(String name, Shell known) {
    if (name.equals("@")) {
      return known.arguments;
    }
    if (Character.isDigit(name.charAt(0))) {
      int position = Integer.parseInt(name);
      return List.of(position <= known.arguments.size() ? known.arguments.get(position - 1) : "");
    }
    String value = known.variables.get(name);
    if (value == null) {
      throw uses("$" + name);
    }
    return List.of(value);
  }

  private char quotedCharacter() {
    if (at == text.length()) {
      throw new IllegalArgumentException("has a quote that is never closed");
    }
    return text.charAt(at++);
  }

  private void append(char c) {
    word.append(c);
    inWord = true;
  }

  private void endWord() {
    if (inWord) {
      words.add(word.toString());
      word.setLength(0);
      inWord = false;
    }
  }

  private void endCommand() {
    endWord();
    if (!words.isEmpty()) {
      commands.add(List.copyOf(words));
      words.clear();
    }
  }

  private static IllegalArgumentException uses(String what) {
    return new IllegalArgumentException("uses " + what);
  }
}
