package io.mrawk.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.job.AwkCommand.Forked;
import io.mrawk.job.AwkCommand.InJvm;
import io.mrawk.jvm.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows one command through its wrappers, to awk or to something that is not awk. */
final class CommandResolver {
  private static final Set<String> AWKS = Set.of("awk", "gawk", "mawk", "nawk", "mrawk");
  private static final Set<String> SHELLS = Set.of("sh", "bash", "dash");
  private static final int MAX_WRAPPERS = 16;
  private static final String FLAW = ", which will break it";

  private final Function<String, Optional<byte[]>> files;
  private final Map<String, String> variables;
  private final Map<String, String> environment = new HashMap<>();
  private int wrappers;

  CommandResolver(Function<String, Optional<byte[]>> files, Map<String, String> variables) {
    this.files = files;
    this.variables = new HashMap<>(variables);
  }

  AwkCommand resolve(List<String> words) {
    if (words.isEmpty()) {
      return new Forked("it names no command");
    }
    if (wrappers++ > MAX_WRAPPERS) {
      return new Forked("its wrappers run each other");
    }
    String program = words.get(0);
    String name = program.substring(program.lastIndexOf('/') + 1);
    List<String> arguments = tail(words, 1);
    if (AWKS.contains(name)) {
      return awk(name, arguments);
    }
    if (SHELLS.contains(name)) {
      return shell(name, arguments);
    }
    if (name.equals("env")) {
      return withAssignments(tail(arguments, arguments.indexOf("-S") == 0 ? 1 : 0));
    }
    String text = read(program).orElse("");
    if (clean(text).startsWith("#!")) {
      String line = clean(text).split("\n", 2)[0].substring(2).strip();
      return withFlawNamed(program, text, resolve(concat(List.of(line.split("[ \t]+")), words)));
    }
    // Java hands a file that has no #! line to sh.
    return script("sh", program, clean(text), arguments) instanceof InJvm awk
        ? awk
        : new Forked(name + " is not awk");
  }

  /** The system and the shell stumble over these, with messages that do not say so. */
  private static AwkCommand withFlawNamed(String file, String text, AwkCommand command) {
    if (!(command instanceof Forked forked)
        || clean(text).equals(text)
        || forked.reason().endsWith(FLAW)) {
      return command;
    }
    String flaw = text.startsWith("\uFEFF") ? "a byte order mark" : "CRLF line ends";
    return new Forked(forked.reason() + "; " + file + " has " + flaw + FLAW);
  }

  private AwkCommand awk(String name, List<String> arguments) {
    if (!name.equals("mawk")) {
      return new InJvm(arguments, Map.copyOf(environment));
    }
    if (arguments.stream().anyMatch(word -> word.startsWith("-W"))) {
      return new Forked("-W is mawk's own option");
    }
    return new InJvm(concat(List.of("--mawk"), arguments), Map.copyOf(environment));
  }

  private AwkCommand shell(String name, List<String> arguments) {
    List<String> operands = Lists.fromFirst(arguments, word -> !word.equals("-e"));
    if (operands.size() > 1 && operands.get(0).equals("-c")) {
      return script(name, name + " -c", operands.get(1), tail(operands, 3));
    }
    if (operands.isEmpty() || operands.get(0).startsWith("-")) {
      return new Forked(name + " is not simply given a script");
    }
    String file = operands.get(0);
    return read(file)
        .map(text -> withFlawNamed(file, text, script(name, file, clean(text), tail(operands, 1))))
        .orElseGet(() -> new Forked(file + " is not among the job's files"));
  }

  private AwkCommand script(String shell, String label, String text, List<String> arguments) {
    if (text.indexOf('\uFFFD') >= 0) {
      return new Forked(label + " is not UTF-8");
    }
    List<List<String>> commands;
    try {
      commands =
          ShellScanner.commands(
              text, new ShellScanner.Shell(arguments, variables, shell.equals("bash")));
    } catch (IllegalArgumentException notPlain) {
      return new Forked(label + " " + notPlain.getMessage());
    }
    if (commands.isEmpty()) {
      return new Forked(label + " runs nothing");
    }
    for (List<String> command : commands.subList(0, commands.size() - 1)) {
      if (!prepares(command)) {
        return new Forked(label + " runs more than one command");
      }
    }
    List<String> last = commands.get(commands.size() - 1);
    return withAssignments(tail(last, last.get(0).equals("exec") ? 1 : 0));
  }

  /** Takes in a command that only sets an option or a variable for the script's last one. */
  private boolean prepares(List<String> command) {
    List<String> arguments = tail(command, 1);
    if (command.get(0).equals("set")) {
      return arguments.stream().allMatch(word -> word.matches("-[euo]+|pipefail"));
    }
    // The script's words were expanded with the old value of a variable that is already known.
    if (command.get(0).equals("export")
        && arguments.stream().allMatch(w -> isAssignment(w) && !variables.containsKey(nameIn(w)))) {
      arguments.forEach(this::assign);
      return true;
    }
    return false;
  }

  private AwkCommand withAssignments(List<String> words) {
    int count = 0;
    while (count < words.size() && isAssignment(words.get(count))) {
      assign(words.get(count++));
    }
    return resolve(tail(words, count));
  }

  private void assign(String assignment) {
    String name = nameIn(assignment);
    String value = assignment.substring(name.length() + 1);
    environment.put(name, value);
    variables.put(name, value);
  }

  private Optional<String> read(String file) {
    return files.apply(file).map(bytes -> new String(bytes, UTF_8));
  }

  private static String clean(String text) {
    return text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
  }

  private static boolean isAssignment(String word) {
    return word.matches("(?s)[A-Za-z_]\\w*=.*");
  }

  private static String nameIn(String assignment) {
    return assignment.substring(0, assignment.indexOf('='));
  }

  private static List<String> tail(List<String> words, int skipped) {
    return words.subList(Math.min(skipped, words.size()), words.size());
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
