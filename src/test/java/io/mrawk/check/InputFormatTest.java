package io.mrawk.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.check.input.CheckOptions;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Scripts;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputFormatTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          --jsonl¶{ print $1, $2 }                                  => AWK1016
          --json¶function last() { return $NF } END { print last() } => AWK1016
          --jsonl¶{ for (i = 1; i < 3; i++) print $i }              => AWK1016
          --jsonl¶{ $"a" = $(1) }                                   => AWK1016 AWK1016
          --jsonl¶BEGIN { while ((getline < "t") > 0) n[$1] }       => AWK1016
          --jsonl¶{ $0 = $"a"; print $0, $"2", $("tags." NR) }      => quiet
          --jsonl¶BEGIN { if (!c) c = 1 } { print $c }              => quiet
          --jsonl¶function unused() { return $1 } 1                 => quiet
          --jsonl¶task == "map" { print $"a"; next } { print $1 }   => quiet
          --jsonl¶verbose { print } { print $1 }                    => AWK1016
          --jsonl¶NR == FNR { n[$1]; next } $"a" in n               => quiet
          --jsonl¶BEGIN { INPUTMODE = "text" } { print $1 }         => quiet
          --jsonl¶BEGINFILE { INPUTMODE = FILENAME } { print $1 }   => quiet
          -v 'INPUTMODE=jsonl'¶{ print $1 }                         => AWK1016
          BEGIN { INPUTMODE = "jsonl" } { print $1 }                => AWK1016
          BEGIN { if (j) INPUTMODE = "jsonl" } { print $1 }         => quiet
          BEGIN { INPUTMODE = "json" }                              => AWK1016
          BEGIN { INPUTMODE = "csv"; while ((getline < "t") > 0) n[$1]; INPUTMODE = "jsonl" } $"a" in n => quiet
          BEGIN { INPUTMODE = "tsv" } { print $"a" }                => AWK1016
          BEGIN { INPUTMODE = "tsv header" } { print $"a" }         => quiet
          --csv¶{ print $"a", $"b" }                                => AWK1016
          --csv¶{ n[$"dt"] += $3 }                                  => quiet
          --csv¶{ n[$"dt"]++ } # mrawk: external dt                 => quiet
          --csv¶{ print $"a" $2 } # mrawk: role reducer             => AWK1016
          --csv¶{ print $"2", $"" }                                 => quiet
          --csv¶has_column("a") { print $"a" }                      => quiet
          --csv --print-header¶{ print $"a" }                       => quiet
          --csv --jsonl¶{ print $"a" }                              => quiet
          { print $"a", $1, NF }                                    => quiet
          """)
  void findings(String script, String expected) {
    String text =
        script.replaceFirst("^(-.*)¶", "#!/usr/bin/env -S mrawk $1 -f¶").replace('¶', '\n');
    List<Problem> problems =
        new Project(List.of())
            .check(Scripts.source(text), Scripts.NO_INCLUDES, CheckOptions.DEFAULT)
            .problems();
    assertThat(problems)
        .map(Problem::code)
        .isEqualTo(expected.equals("quiet") ? List.of() : List.of(expected.split(" ")));
  }
}
