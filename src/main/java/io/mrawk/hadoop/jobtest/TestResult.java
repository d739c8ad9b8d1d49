package io.mrawk.hadoop.jobtest;

import java.util.List;

/**
 * How one test went.
 *
 * @param faults the lines that say what was wrong
 * @param log what the job printed on standard error
 */
record TestResult(String name, List<String> faults, String log, double seconds) {
  boolean passed() {
    return faults.isEmpty();
  }
}
