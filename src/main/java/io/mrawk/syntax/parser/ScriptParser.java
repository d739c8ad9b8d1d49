package io.mrawk.syntax.parser;

import io.mrawk.function.Origin;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.InPlaceLibrary;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import io.mrawk.syntax.generated.AwkLexer;
import io.mrawk.syntax.generated.AwkParser;
import io.mrawk.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Turns source files into a syntax tree, with a problem for each mistake in them. */
public final class ScriptParser {
  /** The most bytes that a program's sources and includes may hold together. */
  public static final int MOST_BYTES = 16 << 20;

  private final Includes includes;
  private final ParseNotes notes;
  private final Set<String> redefinedBuiltins;
  private final List<Rule> rules = new ArrayList<>();
  private final List<FunctionDefinition> functions = new ArrayList<>();
  private final List<SourceFile> read = new ArrayList<>();
  private final Set<String> included = new HashSet<>();
  private final Set<Origin> loaded = new HashSet<>();
  private long bytes;
  private int includeDepth;

  private ScriptParser(Includes includes, Language language, Set<String> redefinedBuiltins) {
    this.includes = includes;
    this.notes = new ParseNotes(language);
    this.redefinedBuiltins = redefinedBuiltins;
  }

  /** Unpacks the grammar's tables, which the first parse would otherwise wait for. */
  public static void preload() {
    Objects.requireNonNull(AwkParser._ATN);
    Objects.requireNonNull(AwkLexer._ATN);
  }

  /** Never throws for a bad script. A deeply nested one needs a deep stack. */
  public static Parsed parse(List<SourceFile> sources, Includes includes, Language language) {
    Parsed parsed = new ScriptParser(includes, language, Set.of()).parseAll(sources);
    // A script may call its own gensub, say, before defining it, so it is then parsed again.
    Set<String> redefined = new HashSet<>();
    for (FunctionDefinition function : parsed.script().functions()) {
      if (language == Language.GAWK && WordKinds.isRedefinable(function.name().text())) {
        redefined.add(function.name().text());
      }
    }
    return redefined.isEmpty()
        ? parsed
        : new ScriptParser(includes, language, redefined).parseAll(sources);
  }

  /** Whether gawk's dialect lets a variable or function have this name. */
  public static boolean isFreeName(String word) {
    return WordKinds.isIdentifier(word) && !WordKinds.isReserved(word);
  }

  private Parsed parseAll(List<SourceFile> sources) {
    for (SourceFile source : sources) {
      included.add(source.name());
    }
    try {
      for (SourceFile source : sources) {
        parseFile(source);
      }
    } catch (ParseAbort refusal) {
      notes.problems.add(refusal.problem);
    }
    Script script = new Script(List.copyOf(rules), List.copyOf(functions), Set.copyOf(loaded));
    if (!loaded.isEmpty()) {
      for (SyntaxNode node : Tree.nodes(script.parts())) {
        refuseWhatExtensionsLack(node);
      }
    }
    return new Parsed(
        script,
        List.copyOf(notes.problems),
        List.copyOf(notes.comments),
        List.copyOf(notes.extensions),
        List.copyOf(sources),
        List.copyOf(read));
  }

  private void parseFile(SourceFile source) {
    read.add(source);
    bytes += source.text().length();
    Span start = new Span(source, 0, 0);
    if (bytes > MOST_BYTES) {
      throw new ParseAbort(
          start,
          ErrorCodes.LIMIT,
          "the script is over the size limit of " + (MOST_BYTES >> 20) + " MB",
          "keep data in a file, and read it with getline");
    }
    if (source.text().length() > 1 && source.text().at(0) + source.text().at(1) == 0xFF + 0xFE) {
      notes.syntaxError(start, "the script is saved as UTF-16", "save it as UTF-8");
    } else {
      new FileParser(this, new Tokenizer(source, notes, redefinedBuiltins), notes).script();
    }
  }

  void add(Rule rule) {
    NestingLimit.check(rule, 0);
    rules.add(rule);
  }

  void add(FunctionDefinition function) {
    NestingLimit.check(function, 0);
    functions.add(function);
  }

  void load(String name, Span span) {
    Origin extension = Origin.extensionNamed(name);
    if (extension != null) {
      loaded.add(extension);
      return;
    }
    List<String> names =
        Stream.of(Origin.values()).filter(Origin::isExtension).map(Origin::word).toList();
    notes.unsupported(
        span,
        "'@load' of " + Excerpt.quote(name) + " is not supported: mrawk cannot load native code",
        "mrawk has " + String.join(", ", names) + "; for any other, run this script with gawk");
  }

  /** A job forks gawk for a script that needs what mrawk's versions of the extensions lack. */
  private void refuseWhatExtensionsLack(SyntaxNode node) {
    String otherwise = ", or run this script with gawk";
    if (node instanceof Expression.Call call
        && loaded.contains(Origin.FILEFUNCS)
        && List.of("fts", "statvfs").contains(call.function().text())) {
      String help = "read the output of find or df with getline" + otherwise;
      notes.unsupported(
          call.function().span(), "'" + call.function().text() + "' is not supported", help);
    } else if (node instanceof Expression.Element element
        && loaded.contains(Origin.READFILE)
        && element.array().isVariable("PROCINFO")
        && element.subscripts().get(0) instanceof Expression.StringLiteral key
        && key.value().toString().equals("readfile")) {
      String help = "set RS to \"^$\" to read each file whole" + otherwise;
      notes.unsupported(element.span(), "PROCINFO[\"readfile\"] is not supported", help);
    }
  }

  void include(String name, Span span) {
    try {
      SourceFile source =
          InPlaceLibrary.isNamed(name) ? InPlaceLibrary.source() : includes.load(name);
      if (++includeDepth > NestingLimit.DEEPEST) {
        throw NestingLimit.tooDeep(span);
      }
      if (included.add(source.name())) {
        parseFile(source);
      }
      includeDepth--;
    } catch (IOException e) {
      String message = "cannot include " + Excerpt.quote(name) + ": " + e.getMessage();
      notes.add(Problem.error(span, ErrorCodes.INCLUDE, message, null));
    }
  }
}
