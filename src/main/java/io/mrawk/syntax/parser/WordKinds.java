package io.mrawk.syntax.parser;

import io.mrawk.function.Builtin;
import io.mrawk.function.Origin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.generated.AwkLexer;
import io.mrawk.text.Language;
import java.util.HashSet;
import java.util.Set;

/** Says whether a word, at its place in a file, is a keyword, a built-in function or a name. */
final class WordKinds {
  private static final String AWK = "awk";
  private static final String SEPARATOR = "::";

  private final ParseNotes notes;
  private final Set<String> redefinedBuiltins;
  private final Set<String> parameters = new HashSet<>();
  private String namespace = AWK;

  WordKinds(ParseNotes notes, Set<String> redefinedBuiltins) {
    this.notes = notes;
    this.redefinedBuiltins = redefinedBuiltins;
  }

  /** The word's token type. */
  int classify(String word, Span span) {
    if (word.contains(SEPARATOR)) {
      checkQualified(word, span);
      return isGawkBuiltin(qualify(word)) ? AwkLexer.BUILTIN : AwkLexer.NAME;
    }
    if (notes.language == Language.MAWK && Builtin.isFrom(Origin.GAWK_AND_MAWK, word)) {
      return AwkLexer.BUILTIN;
    }
    int type = posixType(word);
    if (type != AwkLexer.NAME || notes.posix || parameters.contains(word)) {
      return type;
    }
    type = gawkType(word);
    if (type != AwkLexer.NAME) {
      if (type != AwkLexer.CASE && type != AwkLexer.DEFAULT) {
        notes.extension(span, Excerpt.quote(word));
      }
      return type;
    }
    return namespace.equals(AWK) && isGawkBuiltin(word) ? AwkLexer.BUILTIN : AwkLexer.NAME;
  }

  /** As {@link #classify}, for a word that declares a parameter and so hides gawk's own words. */
  int declareParameter(String word, Span span) {
    if (word.contains(SEPARATOR)) {
      notes.syntaxError(span, "a parameter cannot have a namespace", "leave out the '::'");
    }
    if (notes.posix || !word.equals("func")) {
      parameters.add(word);
    }
    return classify(word, span);
  }

  void leaveFunction() {
    parameters.clear();
  }

  void enterNamespace(String name, Span span) {
    if (!isIdentifier(name)) {
      notes.syntaxError(
          span,
          Excerpt.quote(name) + " cannot name a namespace",
          "use letters, digits and underscores, and do not start with a digit");
    } else if (allowsInQualifiedName(name, span)) {
      namespace = name;
    }
  }

  /** The name as the syntax tree holds it. */
  String qualify(String word) {
    if (word.startsWith(AWK + SEPARATOR)) {
      return word.substring(AWK.length() + SEPARATOR.length());
    }
    boolean plain =
        namespace.equals(AWK)
            || word.contains(SEPARATOR)
            || parameters.contains(word)
            || word.matches("[A-Z]*");
    return plain ? word : namespace + SEPARATOR + word;
  }

  static boolean isReserved(String word) {
    return posixType(word) != AwkLexer.NAME
        || gawkType(word) != AwkLexer.NAME
        || isRedefinable(word);
  }

  /** Whether the word names a function that gawk adds, which a script may define for itself. */
  static boolean isRedefinable(String word) {
    return Builtin.isFrom(Origin.GAWK, word) || Builtin.isFrom(Origin.GAWK_AND_MAWK, word);
  }

  private boolean isGawkBuiltin(String word) {
    return isRedefinable(word) && !redefinedBuiltins.contains(word);
  }

  private void checkQualified(String word, Span span) {
    notes.extension(span, "a name with a namespace");
    int separator = word.indexOf(SEPARATOR);
    String name = word.substring(separator + SEPARATOR.length());
    if (name.contains(SEPARATOR)) {
      notes.syntaxError(span, "a name can hold only one '::'", "namespaces do not nest");
    } else if (allowsInQualifiedName(word.substring(0, separator), span)) {
      allowsInQualifiedName(name, span);
    }
  }

  private boolean allowsInQualifiedName(String word, Span span) {
    boolean allowed = posixType(word) == AwkLexer.NAME && !word.equals("func");
    if (!allowed) {
      notes.syntaxError(
          span,
          "'" + word + "' is a reserved word, so it cannot be a namespace or a name in one",
          "choose another name");
    }
    return allowed;
  }

  static boolean isIdentifier(String name) {
    return name.matches("[A-Za-z_]\\w*");
  }

  private static int posixType(String word) {
    return switch (word) {
      case "BEGIN" -> AwkLexer.BEGIN;
      case "END" -> AwkLexer.END;
      case "function" -> AwkLexer.FUNCTION;
      case "if" -> AwkLexer.IF;
      case "else" -> AwkLexer.ELSE;
      case "while" -> AwkLexer.WHILE;
      case "do" -> AwkLexer.DO;
      case "for" -> AwkLexer.FOR;
      case "in" -> AwkLexer.IN;
      case "break" -> AwkLexer.BREAK;
      case "continue" -> AwkLexer.CONTINUE;
      case "next" -> AwkLexer.NEXT;
      case "nextfile" -> AwkLexer.NEXTFILE;
      case "exit" -> AwkLexer.EXIT;
      case "return" -> AwkLexer.RETURN;
      case "delete" -> AwkLexer.DELETE;
      case "print" -> AwkLexer.PRINT;
      case "printf" -> AwkLexer.PRINTF;
      case "getline" -> AwkLexer.GETLINE;
      case "length" -> AwkLexer.LENGTH;
      default -> Builtin.isFrom(Origin.POSIX, word) ? AwkLexer.BUILTIN : AwkLexer.NAME;
    };
  }

  private static int gawkType(String word) {
    return switch (word) {
      case "BEGINFILE" -> AwkLexer.BEGINFILE;
      case "ENDFILE" -> AwkLexer.ENDFILE;
      case "func" -> AwkLexer.FUNCTION;
      case "switch" -> AwkLexer.SWITCH;
      case "case" -> AwkLexer.CASE;
      case "default" -> AwkLexer.DEFAULT;
      default -> AwkLexer.NAME;
    };
  }
}
