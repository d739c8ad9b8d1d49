package io.mrawk.function;

import static io.mrawk.function.Argument.REFILLED;
import static io.mrawk.function.Argument.REGEX;
import static io.mrawk.function.Argument.VALUE;
import static io.mrawk.function.Effect.CHANGES_STATE;
import static io.mrawk.function.Effect.PRINTS;
import static io.mrawk.function.Effect.PURE;
import static io.mrawk.function.Effect.READS_CLOCK;
import static io.mrawk.function.Origin.GAWK;
import static io.mrawk.function.Origin.POSIX;
import static io.mrawk.function.Origin.UNRESERVED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every function that mrawk supplies. An entry gives its origin, its usage, what it does with each
 * argument unless all are plain values, and its effects. The usage states the name and the numbers
 * of arguments: those in brackets may be left out, and "..." stands for any number more.
 */
@SuppressWarnings("ImmutableEnumChecker") // The collections are private, and never changed.
public enum Builtin {
  @Help("The angle of the point (x, y), in radians.")
  ATAN2(POSIX, "atan2(y, x)", PURE),
  @Help("Closes a file or command. Gives a command's exit status, or -1 if it is not open.")
  CLOSE(POSIX, "close(name [, \"to\" | \"from\"])", PRINTS, CHANGES_STATE),
  @Help("The cosine.")
  COS(POSIX, "cos(radians)", PURE),
  @Help("The number e raised to x.")
  EXP(POSIX, "exp(x)", PURE),
  @Help("Writes out what is buffered for a file or command, or for all of them.")
  FFLUSH(POSIX, "fflush([name])", PRINTS),
  @Help("As `sub`, but replaces every match, and gives their number.")
  GSUB(
      POSIX, "gsub(regex, replacement [, target])", List.of(REGEX, VALUE, Argument.ASSIGNED), PURE),
  @Help("The position of the part in the text, from 1, or 0 if it is not there.")
  INDEX(POSIX, "index(text, part)", PURE),
  @Help("The number with its fraction cut off, towards zero.")
  INT(POSIX, "int(x)", PURE),
  @Help("The characters in a string, by default `$0`, or the elements in an array.")
  LENGTH(POSIX, "length([value])", List.of(Argument.MEASURED), Effect.DEFAULTS_TO_RECORD),
  @Help("The natural logarithm.")
  LOG(POSIX, "log(x)", PURE),
  @Help(
      "The position of the first match, or 0."
          + " Sets `RSTART` and `RLENGTH`, and fills the array with the groups.")
  MATCH(POSIX, "match(text, regex [, groups])", List.of(VALUE, REGEX, REFILLED), Effect.SETS_MATCH),
  @Help("A random number from 0 up to, but not including, 1.")
  RAND(POSIX, "rand()", CHANGES_STATE),
  @Help("The sine.")
  SIN(POSIX, "sin(radians)", PURE),
  @Help("Cuts the text into `array[1]` to `array[n]`, by default at `FS`, and gives n.")
  SPLIT(
      POSIX,
      "split(text, array [, separator [, separators]])",
      List.of(VALUE, REFILLED, REGEX, REFILLED),
      PURE),
  @Help("The text that `printf` would write.")
  SPRINTF(POSIX, "sprintf(format [, value ...])", PURE),
  @Help("The square root.")
  SQRT(POSIX, "sqrt(x)", PURE),
  @Help("Seeds `rand`, by default from the clock, and gives the previous seed.")
  SRAND(POSIX, "srand([seed])", List.of(Argument.TIME), CHANGES_STATE, READS_CLOCK),
  @Help(
      "Replaces the first match in the target, by default `$0`, and gives 1 or 0."
          + " `&` stands for the match.")
  SUB(POSIX, "sub(regex, replacement [, target])", List.of(REGEX, VALUE, Argument.ASSIGNED), PURE),
  @Help("Part of the text. The first character is at 1.")
  SUBSTR(POSIX, "substr(text, start [, length])", PURE),
  @Help("Runs a shell command and gives its exit status.")
  SYSTEM(POSIX, "system(command)", Effect.RUNS_COMMANDS, PRINTS),
  @Help("The text in small letters.")
  TOLOWER(POSIX, "tolower(text)", PURE),
  @Help("The text in capitals.")
  TOUPPER(POSIX, "toupper(text)", PURE),

  @Help("The bits that are set in every argument.")
  AND(GAWK, "and(a, b [, ...])", PURE),
  @Help("Sorts the values under subscripts 1 to n, in place or into `sorted`, and gives n.")
  ASORT(
      GAWK,
      "asort(array [, sorted [, order]])",
      List.of(Argument.SORTED, REFILLED, Argument.ORDER),
      Effect.CALLS_SCRIPT),
  @Help("As `asort`, but the results are the subscripts.")
  ASORTI(
      GAWK,
      "asorti(array [, sorted [, order]])",
      List.of(Argument.SORTED, REFILLED, Argument.ORDER),
      Effect.CALLS_SCRIPT),
  @Help("Names the directory of a domain's translations.")
  BINDTEXTDOMAIN(GAWK, "bindtextdomain(directory [, domain])", PURE),
  @Help("The number with its bits inverted.")
  COMPL(GAWK, "compl(a)", PURE),
  @Help("The text's translation, or the text itself.")
  DCGETTEXT(GAWK, "dcgettext(text [, domain [, category]])", PURE),
  @Help("The singular or plural text, as the count needs.")
  DCNGETTEXT(GAWK, "dcngettext(one, many, count [, domain [, category]])", PURE),
  @Help(
      "A copy of the text with one numbered match replaced, or all for `\"g\"`."
          + " `\\\\1` stands for a group.")
  GENSUB(
      GAWK,
      "gensub(regex, replacement, which [, text])",
      List.of(REGEX),
      Effect.DEFAULTS_TO_RECORD),
  @Help("1 if the value is an array, else 0.")
  ISARRAY(GAWK, "isarray(value)", List.of(Argument.INSPECTED), PURE),
  @Help("The number with its bits moved left.")
  LSHIFT(GAWK, "lshift(a, count)", PURE),
  @Help("The value's truth, as a number that is marked Boolean.")
  MKBOOL(GAWK, "mkbool(value)", PURE),
  @Help("That time in seconds since 1970, or -1.")
  MKTIME(Origin.GAWK_AND_MAWK, "mktime(\"YYYY MM DD HH MM SS\" [, utc])", PURE),
  @Help("The bits that are set in any argument.")
  OR(GAWK, "or(a, b [, ...])", PURE),
  @Help("Puts each match, by default of `FPAT`, in the array, and gives their number.")
  PATSPLIT(
      GAWK,
      "patsplit(text, array [, regex [, separators]])",
      List.of(VALUE, REFILLED, REGEX, REFILLED),
      PURE),
  @Help("The number with its bits moved right.")
  RSHIFT(GAWK, "rshift(a, count)", PURE),
  @Help("A time, by default now, as text.")
  STRFTIME(
      Origin.GAWK_AND_MAWK,
      "strftime([format [, seconds [, utc]]])",
      List.of(VALUE, Argument.TIME),
      READS_CLOCK),
  @Help("The text's value, read as hexadecimal after `0x` and as octal after `0`.")
  STRTONUM(GAWK, "strtonum(text)", PURE),
  @Help("The seconds since 1970.")
  SYSTIME(Origin.GAWK_AND_MAWK, "systime()", READS_CLOCK),
  @Help(
      "One of \"number\", \"string\", \"strnum\", \"array\", \"regexp\", \"unassigned\" and"
          + " \"untyped\".")
  TYPEOF(GAWK, "typeof(value [, details])", List.of(Argument.INSPECTED, REFILLED), PURE),
  @Help("The bits that are set in an odd number of the arguments.")
  XOR(GAWK, "xor(a, b [, ...])", PURE),

  @Help("Changes the directory of later files and commands. Returns 0, or -1 and sets ERRNO.")
  CHDIR(Origin.FILEFUNCS, "chdir(directory)", CHANGES_STATE),
  @Help(
      "Fills `facts` with a file's \"type\", \"size\", \"mtime\" and more."
          + " Returns 0, or -1 and sets ERRNO.")
  STAT(
      Origin.FILEFUNCS,
      "stat(name, facts [, follow])",
      List.of(VALUE, REFILLED),
      Effect.READS_FILES,
      CHANGES_STATE,
      PRINTS),
  @Help("0 if the name matches the shell pattern, and otherwise FNM_NOMATCH.")
  FNMATCH(Origin.FNMATCH, "fnmatch(pattern, name, flags)", PURE),
  @Help("Sends standard output to a new copy of the file. Returns 0, or -1.")
  BEGIN_EDIT(Origin.INPLACE, "inplace::begin(file, suffix)", Effect.WRITES_FILES, PRINTS),
  @Help("Replaces the file by its new copy. With a suffix, the old one is kept too.")
  END_EDIT(Origin.INPLACE, "inplace::end(file, suffix)", Effect.WRITES_FILES, PRINTS),
  @Help("Divides whole numbers, and sets `result[\"quotient\"]` and `result[\"remainder\"]`.")
  INTDIV(
      Origin.INTDIV, "intdiv(dividend, divisor, result)", List.of(VALUE, VALUE, REFILLED), PRINTS),
  @Help("The byte with this value.")
  CHR(Origin.ORDCHR, "chr(number)", PURE),
  @Help("The value of the first byte.")
  ORD(Origin.ORDCHR, "ord(text)", PURE),
  @Help("The whole of a file. If it cannot be read, this is empty and sets ERRNO.")
  READFILE(Origin.READFILE, "readfile(name)", Effect.READS_FILES, CHANGES_STATE),
  @Help("The seconds since 1970, with a fraction.")
  GETTIMEOFDAY(Origin.TIME, "gettimeofday()", READS_CLOCK, Effect.MEASURES_TIME),
  @Help("Waits, and returns 0.")
  SLEEP(Origin.TIME, "sleep(seconds)", CHANGES_STATE),

  @Help("A scalar or an array as valid JSON on one line.")
  TO_JSON(UNRESERVED, "to_json(value)", List.of(Argument.TRAVERSED), PURE),
  @Help("Fills `array` from a JSON object or array, and returns the number of its elements.")
  FROM_JSON(UNRESERVED, "from_json(text, array)", List.of(VALUE, REFILLED), PURE),
  @Help(
      "What the record has at a path: \"missing\", \"null\", \"boolean\", \"number\", \"string\","
          + " \"array\" or \"object\".")
  JSON_TYPE(UNRESERVED, "json_type([path])", Effect.READS_RECORD),
  @Help("An ISO 8601 time in seconds since 1970. Other text is an error, or gives `otherwise`.")
  FROM_ISO8601(UNRESERVED, "from_iso8601(text [, otherwise])", PURE),
  @Help("1 if the whole text is one JSON value, and otherwise 0.")
  JSON_VALID(UNRESERVED, "json_valid(text)", PURE),
  @Help("1 if the input's header has a column of this name, or its JSON record this path.")
  HAS_COLUMN(UNRESERVED, "has_column(name)", Effect.READS_RECORD);

  private static final Map<String, Builtin> BY_WORD = new HashMap<>();

  static {
    for (Builtin function : values()) {
      BY_WORD.put(function.word(), function);
    }
  }

  public final Origin origin;
  public final String usage;
  private final List<Argument> arguments;
  private final List<Effect> effects = new ArrayList<>();

  Builtin(Origin origin, String usage, Effect effect, Effect... more) {
    this(origin, usage, List.of(), effect, more);
  }

  Builtin(Origin origin, String usage, List<Argument> arguments, Effect effect, Effect... more) {
    this.origin = origin;
    this.usage = usage;
    this.arguments = arguments;
    effects.add(effect);
    effects.addAll(List.of(more));
  }

  public static @Nullable Builtin named(String word) {
    return BY_WORD.get(word);
  }

  /** Whether a word names a function of this origin. */
  public static boolean isFrom(Origin origin, String word) {
    Builtin function = named(word);
    return function != null && function.origin == origin;
  }

  /** The name as a script writes it. */
  public String word() {
    return usage.substring(0, usage.indexOf('('));
  }

  /** Whether the parser knows the name, so that a call needs no definition and no extension. */
  public boolean isReserved() {
    return origin != UNRESERVED && !origin.isExtension();
  }

  public int fewestArguments() {
    return argumentsBefore(usage.contains("[") ? '[' : ')');
  }

  /** As in gawk, an extension's function evaluates surplus arguments and ignores them. */
  public int mostArguments() {
    return origin.isExtension() || usage.contains("...") ? Integer.MAX_VALUE : argumentsBefore(')');
  }

  private int argumentsBefore(char end) {
    String list = usage.substring(usage.indexOf('(') + 1, usage.indexOf(end));
    return list.isEmpty() ? 0 : list.split(",", -1).length;
  }

  /** What is wrong with a call that has so many arguments, if anything. */
  public @Nullable String objectionTo(int count) {
    int fewest = fewestArguments();
    int most = mostArguments();
    if (count >= fewest && count <= most) {
      return null;
    }
    String range =
        most == Integer.MAX_VALUE
            ? "at least " + fewest
            : fewest + (most == fewest ? "" : (most == fewest + 1 ? " or " : " to ") + most);
    String noun = range.equals("1") || range.equals("at least 1") ? " argument" : " arguments";
    return "'" + word() + "' takes " + range + noun + ", but is given " + count;
  }

  public Argument argument(int position) {
    return position < arguments.size() ? arguments.get(position) : VALUE;
  }

  /** Gives -1 if the function takes no such argument. */
  public int positionOf(Argument argument) {
    return arguments.indexOf(argument);
  }

  /** Whether a call with so many arguments includes one of this kind. */
  public boolean isGiven(Argument argument, int count) {
    return arguments.contains(argument) && positionOf(argument) < count;
  }

  public boolean needsArray(int position) {
    return argument(position) == REFILLED || argument(position) == Argument.SORTED;
  }

  /** Whether a call with so many arguments empties and refills the one at this position. */
  public boolean refills(int position, int count) {
    return argument(position) == REFILLED || (argument(position) == Argument.SORTED && count == 1);
  }

  public boolean has(Effect effect) {
    return effects.contains(effect);
  }

  public boolean hasOnly(Effect... allowed) {
    return List.of(allowed).containsAll(effects);
  }
}
