package io.mrawk.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.run.CommandLine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitPlanTest {
  private static SplitPlan plan(String script, Way way, boolean hasFirstFile) {
    return CommandLine.parse(List.of(script)).compile(Path::of, Map.of()).plan(way, hasFirstFile);
  }

  private static SplitPlan plan(String script) {
    return plan(script, Way.THREADS, false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$3 > 5",
        "{ s[$1] += $3; n++ } END { for (k in s) print k, s[k] / n }",
        "BEGIN { rate[\"a\"] = 2 } { print $1 * rate[$2] }",
        "NR == FNR { name[$1] = $2; next } $1 in name { print name[$1] }",
        "NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next } { s += $column[\"a\"] }",
        "{ n = split($0, part, /,/); for (i = 1; i <= n; i++) seen[part[i]]++ }",
        "/x/ && match($0, /y+/) { print RSTART }",
        "@load \"fnmatch\"; fnmatch(\"a*\", $1, 0) == 0",
        "{ from_json($0, a); print to_json(a), systime() }",
        "function add(k) { t[k]++ } { add($1); add($2) }",
        "function f(n) { return n ? f(n - 1) + 1 : 0 } { print NR, f($1) }",
        "{ OFS = \"\\t\"; $1 = $2; print $1, $3 }",
        "NR % 4 == 2 { bases += length($0) }",
        "$1 { exit }",
        "ENDFILE { print s; s = 0 } { s += $1 }"
      })
  void nothingRunsInOrder(String script) {
    assertThat(plan(script).obstacle()).isNull();
    assertThat(plan(script).steps()).isEmpty();
  }

  /** Each step is given as its first statement, and then what a part works out for it. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      !seen[tolower($1)]++                           => !seen[tolower($1)]++ with tolower($1)
      { x = $1 * 2; s += x; print s }                => s += x with
      /a/ { print $1; last[$2] = $3 + 1 }            => last[$2] = $3 + 1 with $2, $3 + 1
      $1 > m { m = $1; v = sqrt($2) }                => $1 > m { m = $1; v = sqrt($2) } with $1, $2
      { split($0, p); if (p[2] > m) m = p[3] }       => if (p[2] > m) m = p[3] with p[2], p[3]
      { for (i = 1; i <= NF; i++) at[$i] = NR }      => at[$i] = NR with $i
      { print $1 > ($2 ".txt") }                     => print $1 > ($2 ".txt") with $1, ($2 ".txt")
      { n[$1]++; if (seen[$2]++) next; print $3 }    => if (seen[$2]++) next with $2, $3
      """)
  void whatTouchesCarriedStateIsAStep(String script, String expected) {
    SplitPlan plan = plan(script);
    assertThat(plan.obstacle()).isNull();
    assertThat(plan.steps()).hasSize(1);
    Step step = plan.steps().get(0);
    List<String> inputs =
        step.inputs.stream().map(input -> input.pieces().get(0).span().text()).toList();
    assertThat((step.span().text() + " with " + String.join(", ", inputs)).strip())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      { getline }                          => getline
      { FS = $1 }                          => FS
      { split($0, a); asort(a, b, "f") }   => asort(a, b, "f")
      ++n > 9 { exit }                     => exit
      { f = $1; @f() }                     => @f()
      """)
  void namesWhatKeepsOneThread(String script, String place) {
    assertThat(plan(script).obstacle().span().text()).isEqualTo(place);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      function f() { srand() } BEGIN { f() } 1                 => srand()
      ENDFILE { print s } { s += $1 }                          => ENDFILE { print s }
      $1 { exit }                                              => exit
      FILENAME == ARGV[1] { print > "log"; next } 1            => print > "log"
      function f() { system("x") } NR == FNR { f(); next } 1   => system("x")
      NR == FNR { "date" | getline d; next } 1                 => "date" | getline d
      { s += $1 } END { print s / (ARGC - 1) }                 => ARGC
      function f() { return ARGV[2] } END { print f() }        => ARGV
      END { print ARGIND }                                     => ARGIND
      """)
  void refusesWhatTasksWouldRepeatOrCannotKnow(String script, String place) {
    assertThat(plan(script).obstacle()).isNull();
    assertThat(plan(script, Way.ONE_REDUCER, true).obstacle().span().text()).isEqualTo(place);
  }

  /** Reading there adds a key, which another thread must not meet half done. */
  @Test
  void aTableThatAStepPassesToAFunctionIsOrdered() {
    SplitPlan plan =
        plan("function at(row, k) { return row[k] } { print t[$1][1] } n++ { print at(t[$1], n) }");
    assertThat(plan.steps().get(0).span().text()).isEqualTo("print t[$1][1]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ARGIND == 1 { t[$1]; next } $1 in t { print > \"found\" } END { system(\"x\") }",
        "END { print ARGV[0], ARGV[1] }"
      })
  void runsAsAJobOnlyWithItsFirstFile(String script) {
    assertThat(plan(script, Way.ONE_REDUCER, true).obstacle()).isNull();
    assertThat(plan(script, Way.ONE_REDUCER, false).obstacle().help()).contains("ship that file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      !seen[$0]++                                                                   => $0
      { s[$1, $2] += $3; n++ } END { print "h"; for (k in s) print k, s[k] / n }    => ($1, $2)
            BEGIN { delete a; split("", b); } { a[$1]++; b[$1] = $2 }                     => $1
      !seen[$2, $1]++ { n[$2]++ } END { for (c in n) print c, n[c] }                => $2
      function up(a, k, v) { if (v > a[k]) a[k] = v } { up(m, $1, $2) }             => $1
      { k = tolower($1); d = $2 - last[k]; x = $3; last[k] = $2; print d, x }       => k
      { v[$1][++n[$1]] = $2 } END { for (k in n) { asort(v[k]); print v[k][1] } }   => $1
      """)
  void findsTheKey(String script, String key) {
    SplitPlan plan = plan(script, Way.BY_KEY, false);
    assertThat(plan.obstacle()).isNull();
    assertThat(plan.keyed.keys).containsExactly(key);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      !seen[$1, $2]++ { n[$2]++ }                                     => n[$2]
      !seen[$1]++ { n++ }                                             => n
      { a[++n] = $0 }                                                 => n
      { s[$1] += $2 } END { for (k in s) if (s[k] > m) m = s[k] }     => m
      { s[$1] += $2 } END { t = 0; for (k in s) t += s[k]; print t }  => t
      { s[$1] += $2 } END { print length(s) }                         => s
      { s[$1] += $2 } END { for (k in s) print s[k] / s["all"] }      => s["all"]
      { s[$1] += $2 } END { for (k in s) printf "%s ", k }            => printf "%s ", k
            { OFS = $2; print $1, ++n[$1] } END { for (k in n) print k, 1 } => print k, 1
      BEGIN { s["a"] = 1 } { s[$1] += $2 }                            => s
            BEGIN { split("a", s) } { s[$1] += $2 }                         => s
      { last[$1] = rand() }                                           => rand()
      """)
  void namesWhatBringsKeysTogether(String script, String place) {
    assertThat(plan(script, Way.BY_KEY, false).obstacle().span().text()).isEqualTo(place);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "{ n[$1]++ } # false # true",
        "{ s += $1; print s } # false # false",
        "{ s += $1; print s } # true # true",
        "!seen[tolower($1)]++ # false # true",
        "{ for (i = 1; i <= NF; i++) if ($i ~ /^id/) id = $i; print id } # false # true",
        "/x/ { while (n++ % 3) print n } # true # false",
      })
  void onlyBriefStepsAfterRealWorkGetThreadsUntimed(
      String script, boolean readsTable, boolean gains) {
    SplitPlan plan = plan(script);
    assertThat(plan.plainlyGains(readsTable, true)).isEqualTo(gains);
    assertThat(plan.plainlyGains(readsTable, false)).isEqualTo(plan.steps().isEmpty());
  }
}
