package io.mrawk.check;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.analysis.Surroundings;
import io.mrawk.check.analysis.Surroundings.Provided;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.ScriptsOnDisk;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.parser.ScriptParser;
import io.mrawk.text.Language;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Scripts that may be run together, so that each can rely on what the others define. The files are
 * listed and read once, and only when a script names something that it lacks.
 */
public final class Project {
  /**
   * An editor's workspace may be a whole disk. The entries nearest to the root are the ones seen.
   */
  private static final int MOST_ENTRIES = 100_000;

  private final List<Path> roots;
  private final Map<Path, Provided> provided = new HashMap<>();

  /** Each script's path as its root spells it, by its absolute path. */
  private @Nullable Map<Path, Path> scripts;

  /** A script, as far as it could be parsed, and its problems in the order of their places. */
  public record Result(ScriptFacts facts, List<Problem> problems) {}

  /** A directory stands for the scripts under it, and a file for itself and those beside it. */
  public Project(List<Path> roots) {
    this.roots = roots;
  }

  /** Checks a file under the name given. */
  public List<Problem> check(Path file, CheckOptions options) throws IOException {
    return check(ScriptsOnDisk.read(file), includesFor(file), options).problems();
  }

  /** Checks a text in place of the file that it is named after. */
  public Result check(SourceFile source, Includes includes, CheckOptions options) {
    Surroundings outside = new Surroundings(null, Map.of(), () -> providedTo(source));
    return DeepStack.call(
        () -> {
          ScriptFacts facts = Checker.parse(List.of(source), includes, options);
          return new Result(
              facts, Checker.problems(facts, options.forScript(source), outside, Checker.RULES));
        });
  }

  /** A launcher often sets AWKPATH, so a file that the search misses is sought in the project. */
  public Includes includesFor(Path script) {
    Includes onDisk = ScriptsOnDisk.includesFor(script);
    return name -> {
      try {
        SourceFile found = onDisk.load(name);
        Path member = scripts().get(absolute(Path.of(found.name())));
        return member == null ? found : found.named(member.toString());
      } catch (IOException missing) {
        return ScriptsOnDisk.read(nearest(name, absolute(script)).orElseThrow(() -> missing));
      }
    };
  }

  private Optional<Path> nearest(String name, Path includer) {
    String ending = File.separator + name.replaceFirst("^(\\.\\.?/)+", "");
    return scripts().entrySet().stream()
        .filter(each -> !each.getKey().equals(includer))
        .filter(
            each -> Stream.of(ending, ending + ".awk").anyMatch(each.getKey().toString()::endsWith))
        .min(Comparator.comparingInt(each -> includer.relativize(each.getKey()).getNameCount()))
        .map(Map.Entry::getValue);
  }

  private List<Provided> providedTo(SourceFile script) {
    Path own = absolute(Path.of(script.name()));
    return scripts().keySet().stream()
        .filter(other -> !other.equals(own))
        .map(other -> provided.computeIfAbsent(other, this::providedBy))
        .toList();
  }

  /** What a script includes from outside the project counts as its own. */
  private Provided providedBy(Path script) {
    Includes all = includesFor(script);
    Includes outside =
        name -> {
          SourceFile found = all.load(name);
          return scripts().containsKey(absolute(Path.of(found.name())))
              ? new SourceFile(found.name(), new byte[0])
              : found;
        };
    try {
      return new Provided(
          ScriptParser.parse(List.of(ScriptsOnDisk.read(script)), outside, Language.GAWK).script());
    } catch (IOException reportedByItsOwnCheck) {
      return new Provided(Set.of(), Set.of());
    }
  }

  private Map<Path, Path> scripts() {
    if (scripts == null) {
      Map<Path, Path> found = new TreeMap<>();
      Set<Path> listed = new HashSet<>();
      for (Path root : roots) {
        if (Files.isDirectory(root)) {
          list(root, true, found);
        } else if (Files.isRegularFile(root)) {
          found.put(absolute(root), root);
          Path directory = root.resolveSibling("");
          if (listed.add(directory)) {
            list(directory, false, found);
          }
        }
      }
      scripts = found;
    }
    return scripts;
  }

  private static void list(Path root, boolean descends, Map<Path, Path> found) {
    Deque<Path> pending = new ArrayDeque<>(entries(root));
    for (int seen = 0; seen < MOST_ENTRIES && !pending.isEmpty(); seen++) {
      Path entry = pending.removeFirst();
      if (ScriptsOnDisk.isScript(entry)) {
        found.putIfAbsent(absolute(entry), entry);
      } else if (descends
          && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
          && !entry.endsWith(".git")) {
        pending.addAll(entries(entry));
      }
    }
  }

  /** A directory that cannot be listed provides nothing. */
  private static List<Path> entries(Path directory) {
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
      List<Path> entries = new ArrayList<>();
      stream.forEach(entries::add);
      return entries;
    } catch (IOException | DirectoryIteratorException unreadable) {
      return List.of();
    }
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
