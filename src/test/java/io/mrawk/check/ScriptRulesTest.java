package io.mrawk.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.report.RulePagesTest;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Fix;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Scripts;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edges of each rule. Its plain case is on its page, which {@link RulePagesTest} runs. */
class ScriptRulesTest {
  private static List<Problem> check(String script, CheckOptions options) {
    return new Project(List.of())
        .check(Scripts.source(script), Scripts.NO_INCLUDES, options)
        .problems();
  }

  private static String codes(String script, CheckOptions options) {
    String codes =
        check(script, options).stream().map(Problem::code).collect(Collectors.joining(" "));
    return codes.isEmpty() ? "quiet" : codes;
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          { a = ; print /(/ }                                      => AWK1001 AWK1008
          function f( { return 1 }¶{ print f() }                   => AWK1001
          { print and(1) }                                         => AWK1007
          { gsub("\\(", "") }                                      => AWK1008
          { split($0, a, "("); print $0 ~ "\\\\(" }                => quiet
          { lenght(); lenght() }                                   => AWK1012
          { hook() }                                               => quiet
          { lenght() } # mrawk: external lenght                    => quiet
          { print ord($1) }                                        => quiet
          @load "ordchr"¶{ print ord($1) }                         => quiet
          @load "ordchr"¶{ print ord($1), sleep(1) }               => quiet
          @load "ordchr"¶{ print ord($1), x[1] }                   => AWK2001
          @load "ordchr"¶function ord(c) { return c }              => AWK1005
          @load "filefuncs"¶{ stat($1, facts); print facts["size"] } => quiet
          @load "fnmatch"¶{ print fnmatch("*", $1, FNM["PERIOD"]), FNM_NOMATCH } => quiet
          { print FNM["PERIOD"] }                                  => AWK2001
          @include "inplace"¶{ print $1, inplace::enable }         => quiet
          { split($0, a); print a }                                => AWK1013
          { NR[1] = 1 }                                            => AWK1013
          { split($0, "a") }                                       => AWK1013
          function f(p) { g(p) } function g(q) { q[1] = 1 } { a = 1; f(a) } => AWK1013
          function f(p) { return p + 1 } { a[1] = 1; f(a) }        => AWK1013
          function f(p) { return isarray(p) ? p[1] : p } { a[1] = 1; f(a); f(2) } => quiet
          function f(a) { a[1] = 1 } { a = 1; f(b); print length(b) } => quiet
          BEGIN { form = "%d %d"; print sprintf(form, 1) }         => AWK1014
          { printf "%*d %2$s", 1, 2 }                              => AWK1014
          { printf "%*d 100%%", 5, 1; printf $1, 2 }               => quiet
          { printf "%y" }                                          => AWK2004
          { printf "%d", "many" }                                  => AWK2004
          { print prefix $1 * rate }                               => quiet
          { for (k in seen) print k }                              => AWK2001
          { limit = 3; if ($1 > limt) print limit }                => AWK2001
          $1 > limit { print $column }                             => quiet
          { label = 1; print lable } # run with -v lable=text      => quiet
          { seen[$1] } END { for (k in seen) print k }             => quiet
          { getline a; sub(/x/, "y", b); match($0, /z/, c); print a b c[0] } => quiet
          function f() { t = $1 $2; return t } { print f() }       => quiet
          function f() { split($0, p); return p[1] } { print f() } => quiet
          function f() { return ++n } { print f() }                => quiet
          function f() { t = $1 } { f(); print t }                 => quiet
          function f() { if (!done) { t = $1; done = 1 } return t } { print f() } => quiet
          function f(a) { return a } { print f(1, 2) }             => AWK2003
          function f(a, b,  i) { i = b == "" ? a : b; return i } { print f(1) } => quiet
          { if ($1) next; else exit; print }                       => AWK2005
          { next } { print }                                       => AWK2005
          { if ($1) next; print; exit;; }                          => quiet
          function f(a) { switch (a) { case 1: return 2; break } } => quiet
          { for (; NF && (getline < "f") != 0;) print }            => AWK2006
          { while ((getline < "f") == 1) print; while ("ls" | getline) print } => quiet
          { if (NF == 1 && a = 2) print a }                        => AWK2007
          $1 = $1; { if ((a = 2)) print a; while (n = index($0, "x")) print n } => quiet
          { printf "reporter:counter:a,b,%s\\n", "x" > "/dev/stderr" } => AWK2008
          { print "reporter:counter:a,b,", 1 > "/dev/stderr" }     => AWK2008
          { print "reporter:counter:a," $1 > "/dev/stderr" }       => AWK2008
          { print "reporter:count:a,b,1" > "/dev/stderr" }         => AWK2008
          { print "reporter:counter:a,b,1" }                       => AWK2008
          { print "reporter:counter:a," $1 "," NF | "cat 1>&2" }   => quiet
          function count(what) { print "reporter:counter:" what ",1" > "/dev/stderr" } => quiet
          { print x[1] } # mrawk: ignore AWK2001 -- set by the caller => quiet
          ¶# mrawk: ignore AWK2001¶# why¶{ print x[1] }¶{ print y[1] } => AWK2001
          { print x[1] \\¶ 1 } # mrawk: ignore AWK2001             => quiet
          { print x[1] }¶{ print y[1] } # mrawk: ignore-file AWK2001 => quiet
          { print x[1] } # mrawk: ignore AWK2002                   => AWK2001
          { print "# mrawk: ignore AWK2001" x[1] }                 => AWK2001
          { print } # mrawk: ignore AWK9999                        => AWK2009
          BEGIN { FS = "[,;"; RS = "(" }                           => AWK1008
          { printf "%s %s\\n" $1, $2 }                              => AWK1014
          function f(a,  form) { form = "%s %s"; printf form, a }  => AWK1014
          { printf "%" NF "s %s" ($1 ? "!" : ""), 1, 2 }           => quiet
          $0 ~ pat { print $1 _ $2 }                               => quiet
          { print list } # usage: awk -f show.awk list=a,b file    => quiet
          $1 != prev { print $nf }                                 => AWK2001 AWK2001
          { sum += $1 } END { if (n > 0) print sum / n }           => quiet
          function f(x) { if (x) r = 1; else r = 2; return r }     => quiet
          function f() { i = 0; while (i < 3) i++ } { i = 1; while (i++ < NF) f() } => AWK2002
          function f() { for (i = 1; i < 3; i++) print } { for (i = 1; i < 3; i++) f(); print i } => AWK2002
          function find() { for (i = 1; i < NF; i++) if ($i) return 1 } find() { print i } => quiet
          function max(a, b) { return a > b ? a : b } { print max($1) } => quiet
          BEGIN { while (1) n++; print n }                         => AWK2005
          BEGIN { exit } { print }                                 => AWK2005
          function f() { while (1) if (rand()) return 1; return 0 } => quiet
          BEGIN { while (1) { if (!(getline < "f")) break } }      => AWK2006
          BEGIN { while (0 != (getline < "f")) print }             => AWK2006
          { while (getline line < $1 "/f") print line }            => AWK2006
          BEGIN { while (getline < "/etc/passwd") print }          => quiet
          BEGIN { while (getline < "/dev/stdin") print }           => quiet
          ($1 = "a") && ($2 == "b") { print }                      => AWK2007
          ORS = ","                                                => quiet
          { if (r = NF % 3) print r; if (open = !open) print }     => quiet
          { if (last = $1) print last }                            => AWK2007
          { if ("lenght" in FUNCTAB) lenght() }                    => quiet
          { ddeps = deps "" }                                      => quiet
          function f() { k[1] = 1 } function g() { k = 1 }         => quiet
          function f() { k[1] = 1 } { k = 1; f() }                 => AWK1013
          function total() { return 1 } function f() { return totl() } => AWK1012
          function f() { return abort() xgetline() }               => quiet
          { base = 1; x1 = name = 2; print ibase, x2, names, BASE } => quiet
          { minx = 1; print miny }                                 => quiet
          BEGIN { count = cont; OFS = ofs }                        => quiet
          { print SUBSPE }                                         => AWK2001
          { a[1]; del a[1] }                                       => AWK2001
          BEGIN { while (true) print }                             => AWK2001
          BEGIN { delete none; for (k in none) print k }           => quiet
          function f() { return Table[1] }                         => quiet
          function fib(n) { if (n < 2) return n; a = fib(n - 1); b = fib(n - 2); return a + b } => AWK2002
          function f(n) { a = n; if (n) f(n - 1); else print a }   => quiet
          function f(t) { for (k in t) { f(t[k]); print k } }      => AWK2002
          function f(t) { for (k in t) { if (isarray(t[k])) f(t[k]); else print k } } => quiet
          function f() { for (i = 1; i < 3; i++) print } { for (i = 1; i < 3; i++) if ($i) { f(); next } } => quiet
          function f() { for (; i < 3; i++) print } { for (i = 1; i < 3; i++) f() } => quiet
          function g(v) { return isarray(v) } function f(v, raw) { return raw ? v 1 : g(v) } { a[1]; f(a) } => quiet
          { print > "f"; close("f"); while (getline < "f") print } => quiet
          { if (system("test -r " $1)) next; while (getline line < $1) print line } => quiet
          { print "Reporter:Counter:a,b,1" > "/dev/stderr" }       => AWK2008
          { printf "reporter:counter:a,b,1" > "/dev/stderr" }      => AWK2008
          { printf "reporter:counter:a,b,%.2f\\n", $1 > "/dev/stderr" } => AWK2008
          { print "reporter:status:up" > "stderr" }                => AWK2008
          { system("echo reporter:counter:status,up >&2") }        => AWK2008
          function say(m) { print m > "/dev/stderr" } { say("a"); say("reporter:counter:a,b") } => AWK2008
          { printf "reporter:status:" > "/dev/stderr"; print $1 > "/dev/stderr" } => quiet
          { system("echo \\"reporter:counter:a," $1 ",1\\" 1>&2") }  => quiet
          /* a comment */¶/[:digit:]/                              => AWK2010 AWK2010
          /[[:digit:]]/ || /[][:alpha:]]/ || /\\\\d/                 => quiet
          """)
  void scriptRules(String script, String expected) {
    assertThat(codes(script, CheckOptions.DEFAULT)).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          MAP      => { printf "%s %d\\n", tolower($1), NF }                    => AWK3005
          MAP      => { n[$1]++ } END { for (w in n) print w, n[w] }            => AWK3005
          MAP      => { key = $1 "\\t" $2; print key, 1; print $0, 1 }          => quiet
          MAP      => { printf "%s\\t", $1; print $2, $3 }                      => quiet
          MAP      => { print $1, $2 > "/dev/stderr" }                          => quiet
          MAP      => FNR == 1 { next } { print }                               => AWK3007
          MAP      => { if (NR != 1) print }                                    => AWK3007
          MAP      => NR > 1 && $3 > 0                                          => AWK3007
          MAP      => NR == 1 { low = $1; next } $1 < low                       => quiet
          MAP      => NR > 1 { printf "," } { printf "%s", $0 }                 => quiet
          MAP      => NR > 1 && $1 != k { print k } { k = $1 } END { print k }  => quiet
          REDUCE   => NR > 1 { print $1, $2 }                                   => quiet
          REDUCE   => function f() { print k, n } { if ($1 != k) { f(); n = 0 } k = $1 ""; n++ } => AWK3008
          REDUCE   => $1 == k { n++; next } { print k, n; k = $1 ""; n = 1 }    => AWK3008
          REDUCE   => $1 != k { k = $1 ""; print k }                            => quiet
          REDUCE   => { key = $1 } key != k { k = key; print }                  => AWK3009
          REDUCE   => { key = $1 FS $2 } key != k { k = key; print }            => quiet
          COMBINE  => { n[$1] += $2 } END { for (k in n) print k, n[k] }        => AWK3010
          COMBINE  => { n[substr($1, 2)]++ } END { for (k in n) print k "\\t" n[k] } => AWK3010
          COMBINE  => { print "sum:" $1 "\\t" $2 }                              => AWK3010
          COMBINE  => { $1 = toupper($1); print }                               => AWK3010
          COMBINE  => { n[$1] += $2 } END { for (k in n) print k "\\t" n[k] }   => quiet
          MAP      => function emit(k, v) { print k, v } { emit($1, 1) }        => AWK3005
          MAP      => function low(s) { return tolower(s) } { print low($1), 1 } => AWK3005
          MAP      => { line = $1 " " $2; print line }                          => AWK3005
          MAP      => { print substr($0, 1, 4), FILENAME, $0 }                  => AWK3005
          MAP      => BEGIN { FS = "\\t" } { $2 = 2 * $2; print }                => AWK3005
          MAP      => function key() { return $1 "\\t" $2 } { print key(), 1 }   => quiet
          MAP      => { print $1 " begins" }                                    => quiet
          MAP      => { s[$1] += $2 / 3 } END { for (k in s) print k "\\t" s[k] } => AWK3012
          MAP      => { s = s + $2 * 0.5 } END { printf "all\\t%s\\n", s } => AWK3012
          MAP      => BEGIN { OFMT = "%.17g" } { s += sqrt($2) } END { print "all\\t" s } => AWK3012
          MAP      => BEGIN { CONVFMT = "%.17g" } { s += sqrt($2) } END { print "all\\t" s } => quiet
          MAP      => BEGIN { OFS = "\\t"; OFMT = "%.17g" } { s += $2 / 3 } END { print "all", s } => quiet
          MAP      => { s += $2 / 3 } END { printf "all\\t%.17g\\n", s } => quiet
          MAP      => { s += $2; t += int($2 / 3) } END { print "all\\t" s "\\t" t } => quiet
          COMBINE  => function emit(k, v) { print k "\\t" v } { s[$1] += $2 * 1.5 } END { for (k in s) emit(k, s[k]) } => AWK3012
          REDUCE   => { s += $2 / 3 } END { print s }              => quiet
          REDUCE   => { print > ($1 ".txt"); print > "rejects" }   => quiet
          REDUCE   => { print > ($1 ".txt") } END { system("date") } => AWK3016
          REDUCE   => { print > "rejects"; print | "sort" }        => AWK3016
          COMBINE  => { print > "rejects"; print }                 => AWK3016
          MAP      => { print >> "/tmp/rejects" }                  => AWK3016
          MAP      => { print > ("output/" $1); print > "/mnt/shared/log"; print > (dir "/x") } => quiet
          MAP      => { print > "rows" } END { close("rows"); system("sort rows") } => quiet
          MAP      => BEGIN { OFS = "," } { print $1, $2 }         => AWK3017
          MAP      => { print $1 "|" $2 }                          => AWK3017
          MAP      => { print $1 "," $2 "\\t" $3 }                 => quiet
          MAP      => NR <= 2 || NF == 0 { next } { print }                     => AWK3007
          MAP      => BEGIN { getline header } { print }                        => AWK3007
          MAP      => NR == 1 { getline } { print }                             => AWK3007
          MAP      => { sub(/\\r$/, ""); split($0, f, ",") } NR > 1 { print f[1] } => AWK3007
          MAP      => NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next } { print $at["id"] } => AWK3007
          MAP      => NR == 1 && $1 == "id" { next } NR > 10 { exit } { print } => quiet
          MAP      => ENVIRON["map_input_file"] ~ /users/ && NR == 1 { next } { print } => AWK3007
          MAP      => BEGIN { f = ENVIRON["map_input_file"] } NR > 1 || f !~ /csv$/ => AWK3007
          MAP      => { f = ENVIRON["f"] } !(FNR == 1 && index(f, "a") && !index(f, "b")) => AWK3007
          MAP      => ENVIRON["f"] == "a" { if (NR == 1) next; print $1; next } { print $2 } => AWK3007
          MAP      => ENVIRON["f"] == "a" && NR > 1 { print $1 } ENVIRON["f"] == "b" { print $2 } => AWK3007
          MAP      => function isA() { return ENVIRON["f"] ~ /a/ } { if (isA() && NR < 2) next; print } => AWK3007
          MAP      => NF > 2 { if (NR == 1) next; print }                       => AWK3007
          MAP      => ENVIRON["f"] == "a" && NR == 1 && /^id/ { next } { print } => quiet
          MAP      => { isHead = $1 == "id" } isHead && NR == 1 { next } { print } => quiet
          MAP      => /^id/ { isHead = 1 } isHead && NR == 1 { next } { print } => quiet
          MAP      => ENVIRON["f"] == "a" && NR == 1 { print; next } { print $1 } => quiet
          MAP      => ENVIRON["mapreduce_map_input_start"] == 0 && NR == 1 { next } { print } => quiet
          MAP      => NR == 1 { print; next } { print tolower($0) }             => quiet
          MAP      => NR == 1 { last = $0; next } { print last "\\t" $0; last = $0 } => quiet
          MAP      => { step = $1 - last; last = $1 } NR > 1 { print step }     => quiet
          REDUCE   => $1 != k { print k, n; k = $1 ""; n = 0 } { n++ } END { print "rows", NR } => AWK3008
          REDUCE   => { if (NF) { if (!($1 == k)) print k, n; k = $1 ""; n++ } } => AWK3008
          REDUCE   => function add(key) { if (key != k) print k; k = key } { add($1 "") } => AWK3008
          REDUCE   => BEGIN { while (getline) { if ($1 != k) print k; k = $1 "" } } => AWK3008
          REDUCE   => BEGIN { while (getline) { if ($1 != k) print k; k = $1 "" } print k } => quiet
          REDUCE   => $1 != k { n++; print "group", n; k = $1 "" } { print }    => quiet
          REDUCE   => $1 != k { print k | "sort"; k = $1 "" } END { print k | "sort" } => quiet
          REDUCE   => { key = $1 } key != k { print; k = $1 }                   => AWK3009
          REDUCE   => function start(key) { k = key } $1 != k { print; start($1) } => AWK3009
          REDUCE   => $2 == most { n++ } $2 > most { most = $2; n = 1 } END { print n } => quiet
          COMBINE  => function emit(k, v) { print k "\\t" v } { emit(tolower($1), $2) } => AWK3010
          COMBINE  => BEGIN { OFS = "\\t" } { sub(/x/, "", $1); print }          => AWK3010
          COMBINE  => { split($1, part, "-"); print part[1] "\\t" $2 }           => AWK3010
          COMBINE  => { $2 = $2 + 0; print }                                    => AWK3010
          COMBINE  => { key = $0; sub(/\\t.*/, "", key); print key "\\t" 1 }      => quiet
          COMBINE  => { n[$1][$2]++ } END { for (a in n) for (b in n[a]) print a "\\t" b } => quiet
          """)
  void roleRules(Phase role, String script, String expected) {
    assertThat(codes(script, new CheckOptions(false, false, role, Set.of()))).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          { switch ($1) { case 1: print } }  => AWK1011
          { print gensub(/a/, "b", 1), 0x1F } => AWK1011 AWK1011
          BEGIN { IGNORECASE = 1 } /\\y/     => AWK1011 AWK1011
          { a[1]; print length(a) }          => AWK1011
          { switch = 1; print switch, /\\\\y/ } => quiet
          """)
  void posix(String script, String expected) {
    assertThat(codes(script, new CheckOptions(true, false, null, Set.of()))).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          { print lenght($0) }                          => { print length($0) }
          function f(count) { return cuont }            => function f(count) { return count }
          function f( ) { t = $1; f(); return t }       => function f(    t ) { t = $1; f(); return t }
          function f(a,  b) { t = a; f(); return t }    => function f(a,  b, t) { t = a; f(); return t }
          { while (getline < "f") print }               => { while ((getline < "f") > 0) print }
          $1 = "a" { print }                            => $1 == "a" { print }
          { print "reporter:status:up" }                => { print "reporter:status:up" > "/dev/stderr" }
          { print $1, 1 } # mrawk: role mapper          => { print $1 "\\t" 1 } # mrawk: role mapper
          $1 != k { k = $1 } # mrawk: role reducer      => $1 "" != k { k = $1 } # mrawk: role reducer
          """)
  void aFixLeavesNothingToReport(String script, String repaired) {
    Fix fix = check(script, CheckOptions.DEFAULT).get(0).fix();
    assertThat(
            script.substring(0, fix.span().start())
                + fix.replacement()
                + script.substring(fix.span().end()))
        .isEqualTo(repaired);
    assertThat(check(repaired, CheckOptions.DEFAULT)).isEmpty();
  }
}
