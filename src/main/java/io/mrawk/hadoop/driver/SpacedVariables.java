package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.task.context.SharedProperties;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Streaming cuts a {@code -cmdenv} value at its first space. It exports job properties whole, to
 * forked commands too, so such a value travels as a property of the variable's name.
 */
final class SpacedVariables {
  private SpacedVariables() {}

  /** Returns the arguments that are left. */
  static List<String> moveToProperties(List<String> args, Configuration conf) {
    List<String> kept = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < args.size(); i++) {
      if (args.get(i).equals("-cmdenv") && i + 1 < args.size() && wouldBeCut(args.get(i + 1))) {
        String[] assignment = args.get(++i).split("=", 2);
        conf.set(assignment[0], assignment[1]);
        names.add(assignment[0]);
      } else {
        kept.add(args.get(i));
      }
    }
    if (!names.isEmpty()) {
      conf.setStrings(SharedProperties.SPACED_VARIABLES, names.toArray(String[]::new));
    }
    return kept;
  }

  /** In Streaming {@code 'A=1 B=2'} loses nothing: it sets two variables, and jobs rely on that. */
  private static boolean wouldBeCut(String value) {
    return value.matches("(?s)[^ =,]+=.* .*") && !value.matches("[^ ]+( +[A-Za-z_]\\w*=[^ ]*)+");
  }
}
