package io.mrawk.cli;

import io.mrawk.runtime.Option;

/** What --help prints. */
final class Help {
  private static final String START =
      """
      Usage: mrawk [OPTIONS] 'PROGRAM' [FILE | NAME=VALUE]...
             mrawk [OPTIONS] -f SCRIPT [FILE | NAME=VALUE]...
             mrawk stream ARGS     run a Hadoop Streaming job with awk inside its tasks
             mrawk test DIR        run folders of jobs, and compare what they produce
             mrawk check FILES     find mistakes in scripts, or with --job in a job
             mrawk lsp             serve an editor over standard input and output

      """;

  private static final String END =
      """

      A FILE of - is standard input, and -- ends the options.
      MRAWK_OPTS holds options for the JVM, such as -Xmx8g.
      """;

  private Help() {}

  static String text() {
    StringBuilder text = new StringBuilder(START);
    for (Option option : Option.values()) {
      if (option.help != null && !option.help.isEmpty()) {
        String letter = option.letter == ' ' ? "" : "-" + option.letter + ",";
        String form = "--" + option.longName() + " " + option.valueName;
        text.append("  %-3s %-22s %s\n".formatted(letter, form, option.help));
      }
    }
    return text + END;
  }
}
