package io.mrawk.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitPlanTest {
  private static SplitPlan plan(String script) {
    return compile(script).plan();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$3 > 5",
        "{ s[$1] += $3; n++ } END { for (k in s) print k, s[k] / n }",
        "BEGIN { rate[\"a\"] = 2 } { print $1 * rate[$2] }",
        "NR == FNR { name[$1] = $2; next } $1 in name { print name[$1] }",
        "NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next } { s += $column[\"a\"] }",
        "{ n = split($0, part, /,/); for (i = 1; i <= n; i++) seen[part[i]] }",
        "/x/ && match($0, /y+/) { print RSTART }",
        "@load \"fnmatch\"; fnmatch(\"a*\", $1, 0) == 0",
        "{ from_json($0, a); print to_json(a), systime() }",
        "$2 > most { most = $2; line = $0 }",
        "function max(a, b) { return a > b ? a : b } { m[$1] = max(m[$1], $2) }",
        "function add(t, k) { t[k]++ } { add(a, $1); add(b, $2) }",
        "{ list[$1] = list[$1] \",\" $2; last[$1][$2] = $3 }",
        "function f(n) { return n ? f(n - 1) + 1 : 0 } { print NR, f($1) }",
        "min == \"\" || $3 < min { min = $3 }",
        "$3 > most[$1] { most[$1] = $3; line[$1] = FILENAME \":\" toupper($NF) }",
        "$\"pay\" > most { most = $\"pay\"; who = $\"name\" }",
        "$1 in name && $2 > most { most = $2; who = name[$1] }",
        "{ split($0, p, /,/); if (p[2] > most) { most = p[2]; who = p[1] } }",
        "function f(s,  p) { split(s, p); all[p[1]] = all[p[1]] p[2] } { f($0) }",
        "{ list[$1] = ($1 in list) ? list[$1] \",\" $2 : $2 }",
        "function f(x) { return 1 / x } { s = s == \"\" ? f($1) : s sep f($1) }",
        "ENDFILE { print s; s = 0 } { s += $1 }"
      })
  void splits(String script) {
    assertThat(plan(script).obstacle()).isNull();
  }

  @Test
  void anElementAloneFeedsItsArray() {
    CompiledScript program = compile("{ seen[$1] }");
    assertThat(program.plan().isResult(program.facts().names().globalSlot("seen"))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          !seen[$0]++                                   => seen[$0]
      { s += $1; print s }                          => s
      $1 != last { print } { last = $1 }            => last
      { if (NF) t = $1; print t }                   => t
      { a[++n] = $0 }                               => n
      { s = s * 0.9 + $1 }                          => s
      /a/, /b/                                      => /b/
      { OFS = $1; print 1, 2 }                      => OFS
      { getline }                                   => getline
      { print rand() }                              => rand()
      @load "time"; { print gettimeofday() }        => gettimeofday()
      @load "filefuncs"; { stat($1, facts) }        => stat($1, facts)
      { split($0, a); asort(a, b, "f") }            => asort(a, b, "f")
      { print > $1 }                                => $1
      $1 { exit }                                   => exit
      function f() { return t } { print f(); t = 1 } => t
      function f(n) { if (n) g(); print t } function g() { f(0) } { if (NF) { t = 1; f(1) } g() } => t
      """)
  void namesWhatIsCarried(String script, String place) {
    assertThat(plan(script).obstacle().span().text()).isEqualTo(place);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      function f(n) { while (n) n-- } $1 > m { m = $1; v = f($1) }              => f($1)
      { split($0, p); if ($1 > m) { m = $1; v = p[9] } print length(p) }       => p[9]
      function f(t) { if ($1 > m) { m = $1; v = t[9] } } { split($0, p); f(p) } => t[9]
      $1 > m { m = $1; v = sprintf("%*d", $2, 1) }                             => sprintf("%*d", $2, 1)
      $1 > m { m = $1; v = index(book, $2) }                                   => index(book, $2)
      $1 > m { m = $1; v = $2 ~ $3 }                                           => $2 ~ $3
      $1 > m || 1 / $1 { m = $1 }                                              => 1 / $1
      { s = s == "" ? $1 : s "," 1 / $1 }                                      => 1 / $1
      { s = s (s ? "," : $(NF - 1)) $1 }                                       => $(NF - 1)
      { if ($1 in l) l[$1] = l[$1] $2; else l[$1] = w[$2] } END { print 1 in w } => w[$2]
      { split($0, p); l[p[8]] = l[p[8]] p[9]; for (k in p) print k }           => l[p[8]] = l[p[8]] p[9]
      """)
  void namesWhatOnlyOneThreadMayWorkOut(String script, String place) {
    assertThat(plan(script).obstacle().span().text()).isEqualTo(place);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      { print NR }                                   => only in END
      FNR > 2                                        => --skip-lines
      NR == FNR { t[$1]; next } $1 in t              => ship that file
      NR == 1 { h = $0; next } { print h, $0 }       => --header
      function f() { srand() } BEGIN { f() } 1       => -v
      ENDFILE { print s } { s += $1 }                => by FILENAME
      ARGIND == 2                                    => by FILENAME
      """)
  void saysHowToMakeAJobOfIt(String script, String help) {
    assertThat(plan(script).obstacle()).isNull();
    assertThat(plan(script).jobObstacle(false).help()).contains(help);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      NR == FNR { getline; next } 1                            => getline
      FILENAME == ARGV[1] { print > "log"; next } 1            => print > "log"
      function f() { system("x") } NR == FNR { f(); next } 1   => system("x")
      NR == FNR { "date" | getline d; next } 1                 => "date" | getline d
      { s += $1 } END { print s / (ARGC - 1) }                 => ARGC
      BEGIN { for (i in ARGV) n++ } 1                          => ARGV
      function f() { return ARGV[2] } END { print f() }        => ARGV
      END { print ARGIND }                                     => ARGIND
      """)
  void refusesWhatTasksWouldRepeatOrCannotKnow(String script, String place) {
    assertThat(plan(script).obstacle()).isNull();
    assertThat(plan(script).jobObstacle(true).span().text()).isEqualTo(place);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NR == FNR { getline t[$1] < \"other\"; next } { print t[$1], systime() }",
        "ARGIND == 1 { t[$1]; next } $1 in t { n++ } END { print n > \"count\"; system(\"x\") }",
        "END { print ARGV[0], ARGV[1] }"
      })
  void runsAsAJobOnlyWithItsFirstFile(String script) {
    assertThat(plan(script).jobObstacle(true)).isNull();
    assertThat(plan(script).jobObstacle(false).help()).contains("ship that file");
  }

  private static CompiledScript compile(String script) {
    return CommandLine.parse(List.of(script)).compile(Path::of, Map.of());
  }
}
