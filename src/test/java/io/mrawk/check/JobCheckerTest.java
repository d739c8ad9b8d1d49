package io.mrawk.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.PropertyNames;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import io.mrawk.job.ShellWords;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.runtime.stream.FileAccess;
import io.mrawk.syntax.Problem;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobCheckerTest {
  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.createDirectory(directory.resolve("lib"));
    Files.createDirectories(directory.resolve("table/dt=1"));
    Files.writeString(
        directory.resolve("first.awk"), "#!/usr/bin/env -S mrawk --jsonl -f\n{ print $1 }");
    Files.writeString(directory.resolve("lib/words.awk"), "#!/usr/bin/awk -f\n{ print $1, 1 }\n");
    Files.writeString(
        directory.resolve("scale.awk"), "$2 > least { print $1 \"\\t\" $2 * rate }\n");
    Files.writeString(
        directory.resolve("join.awk"), "BEGIN { while ((getline < table) > 0) print }\n");
    Files.writeString(
        directory.resolve("sums.awk"),
        "{ s[$1] += $2 } END { for (k in s) print k \"\\t\" s[k] }\n");
    Files.writeString(directory.resolve("uniq.awk"), "$1 != last { print; last = $1 }\n");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          -Dmapreduce.job.reducers=2                                         => AWK3001
          -D mapreduce.reduce.tasks=2                                        => AWK3001
          -jobconf stream.map.output.key.fields=2                            => AWK3001
          -D my.report.separator='\\t' -D mapreduce.job.maps=2               => quiet
          -D 'stream.map.output.field.separator=\\001'                       => AWK3002
          -D mrawk.key.separator=001                                        => AWK1015
          -sort-by 1,2x                                                     => AWK1015
          -D map.output.key.field.separator=\\t                              => AWK3002
          -D mapred.text.key.comparator.options=-n                           => AWK3003
          -D num.key.fields.for.partition=1 -D mapred.text.key.partitioner.options=-k1,1 -partitioner P => AWK3003
          -D mapred.output.key.comparator.class=C -D mapred.text.key.comparator.options=-k2,2nr => AWK3004
          -D map.output.key.field.separator=. -D num.key.fields.for.partition=2 -partitioner P => quiet
          -input in -D a=b                                                   => AWK1015
          -D a =b                                                            => AWK1015 AWK1015
          -reduce cat                                                        => AWK1015
          -mapper 'awk -f missing.awk'                                       => AWK1015
          -mapper 'awk -f /dev/null'                                         => AWK1015
          -mapper 'awk --no-such-flag 1'                                     => AWK1015
          -mapper 'gawk -M 1' -reducer 'uniq -c'                             => quiet
          -files hdfs://cluster/m.awk -mapper 'awk -f m.awk'                 => quiet
          -file lib/words.awk -mapper words.awk -reducer cat                 => AWK3005
          -files lib/words.awk#w -mapper 'awk -v OFS=\\t -f w'               => quiet
          -files lib/words.awk#x/w -mapper 'awk -f x/w' -numReduceTasks 0    => quiet
          -D tmpfiles=lib/words.awk#./w -mapper 'awk -f w' -numReduceTasks 0 => quiet
          -files lib -mapper 'awk -f lib/words.awk' -numReduceTasks 0        => quiet
          -D 'stream.map.output.field.separator= ' -file lib/words.awk -mapper words.awk => quiet
          -D mrawk.check.ignore=AWK3005 -file lib/words.awk -mapper words.awk => quiet
          -D 'mrawk.map.args=-f words.awk' -files lib/words.awk -mapper io.mrawk.hadoop.AwkMapper => AWK3005
          -files lib/words.awk -mapper 'awk -f lib/words.awk' -reducer NONE  => AWK3011
          -files scale.awk -mapper 'awk -v rate=2 -f scale.awk'              => AWK2001
          -files scale.awk -mapper 'awk -v rate=2 -f scale.awk least=1'      => quiet
          -files join.awk -mapper 'awk -v table=t.tsv -f join.awk'           => AWK3011
          -files join.awk,data/v2.tsv#t.tsv -mapper 'awk -v table=./t.tsv -f join.awk' => quiet
          -files join.awk -archives t.zip#t -mapper 'awk -v table=t/a.tsv -f join.awk' => quiet
          -files uniq.awk -mapper cat -reducer 'awk -f uniq.awk'             => AWK3009
          -files uniq.awk -mapper "awk '{ print \\"id\\" $1 }'" -reducer 'awk -f uniq.awk' => quiet
          -D mapreduce.job.reduce.tasks=2 -D mapreduce.map.memory=1          => AWK3001 AWK3001
          -D mapreduce.output.fileoutputformat.compression=true              => AWK3001
          -D 'stream.map.output.field.separator="\\t"'                        => AWK3002
          -D num.key.fields.for.partition=1 -partitioner org.apache.hadoop.mapred.lib.HashPartitioner => AWK3003
          -D mapreduce.job.partitioner.class=P                               => AWK3003
          -D stream.map.output.field.separator=. -D stream.num.map.output.key.fields=3 -D num.key.fields.for.partition=2 -partitioner P => AWK3004
          -input in -mapper                                                  => AWK1015
          -mapper "awk '{ print $1, $2 }'" -reducer 'uniq -c'                => quiet
          -D stream.map.output.field.separator=: -combiner "awk '{ print $1 \\":\\" $2 }'" => quiet
          -D stream.map.output.field.separator=: -combiner "awk '{ print $1 \\"\\t\\" $2 }'" => quiet
          -D stream.reduce.output.field.separator=: -combiner "awk '{ print $1 \\":\\" $2 }'" => AWK3010
          -D stream.num.map.output.key.fields=2 -mapper "awk --csv-output '{ print $1, $2, $3 }'" => quiet
          -D stream.num.map.output.key.fields=3 -mapper "awk --csv-output '{ print $1, $2 }'" => AWK3006
          -D stream.num.map.output.key.fields=2 -mapper "awk --csv-output -v OFS=: '{ print $1 \\":\\" NR, $3 }'" => quiet
          -mapper "awk --csv-output '{ print $1 \\" \\" $2, $3 }'"           => quiet
          -D 'stream.map.output.field.separator=;' -mapper "awk --csv-output '{ print NR \\" \\" NF }'" => AWK3005
          -mapper 'awk --csv-output 1' -combiner "awk --csv --csv-output '{ print $1, $2 }'" => quiet
          -mapper 'awk --csv-output 1' -combiner "awk --csv --csv-output '{ print tolower($1), $2 }'" => AWK3010
          -files uniq.awk -mapper "awk --csv-output '{ print $1, \\"kg\\" }'" -reducer 'awk -f uniq.awk' => AWK3009
          -D map.output.key.field.separator=. -D num.key.fields.for.partition=2 -partitioner P -mapper 'awk --csv-output 1' => AWK3004
          -input a.gz,b.gz -mapper 'awk NR>1'                                => quiet
          -mapper "awk 'function f() { hook() } 1'"                => AWK1012
          -files sums.awk -mapper 'awk -f sums.awk' -reducer "awk '{ t += $2 } END { printf \\"%.2f\\", t }'" => AWK3012
          -files sums.awk -mapper 'awk -f sums.awk' -reducer "awk '{ t += $2 } END { printf \\"%.2f\\", t / NR }'" => quiet
          -mapper "awk '{ t += $1 / 3 } END { print t }'" -reducer NONE => quiet
          -files sums.awk -mapper 'awk -F, -f sums.awk' -reducer "awk '{ print $2 }'" => AWK3013
          -files sums.awk -mapper 'awk --csv -f sums.awk' -combiner "awk '{ print $1 \\"\\t\\" $2 }'" => AWK3013
          -files sums.awk -mapper 'awk -F, -f sums.awk' -reducer "awk -F \\t '{ print $2 }'" => quiet
          -files sums.awk -mapper 'awk -F, -f sums.awk' -reducer "awk '{ print $NF }'" => quiet
          -files sums.awk -mapper 'awk -f sums.awk' -reducer "awk '{ print $2 }'" => quiet
          -mapper "awk '{ print $1 \\" \\" $2 \\"\\t\\" 1 }'" -reducer "awk '{ print $2 }'" => AWK3013
          -mapper "awk '{ print $1 \\" \\" $2 \\"\\t\\" 1 }'" -reducer "awk '{ print $3 }'" => quiet
          -mapper "awk -F, '{ gsub(/ /, \\"_\\", $1); print $1 \\"\\t\\" 1 }'" -reducer "awk '{ print $2 }'" => quiet
          -files t.tsv -reducer "awk 'NR == FNR' t.tsv n=1"        => AWK3014
          -files t.tsv -mapper "awk 'FILENAME == \\"t.tsv\\"' t.tsv /dev/stdin" => quiet
          -files t.tsv -mapper "awk 'BEGIN { delete ARGV[1] } 1' t.tsv" => quiet
          -mapper "awk 'NR == FNR'"                                => AWK3015
          -mapper "awk '{ split(FILENAME, part, \\"/\\") } part[1] == \\"a\\"'" => AWK3015
          -mapper "awk 'index(FILENAME, \\"a\\") > 0'"             => AWK3015
          -mapper "awk 'FILENAME != \\"-\\" { print FILENAME }'"   => quiet
          -mapper "awk -v OFS=, '{ print $1, $2 }'" -reducer "awk -F, '{ print $1 }'" => AWK3017
          -mapper "awk -v OFS=, '{ print $1, $2 }'" -reducer "awk '{ print $1 }'" => quiet
          -D stream.map.output.field.separator=, -mapper "awk -v OFS=, '{ print $1, $2 }'" -reducer wc => quiet
          -D map.output.key.field.separator=, -mapper "awk -v OFS=, '{ print $1, $2 }'" -reducer wc => quiet
          -D mapred.skip.map.max.skip.records=1 -mapper 'awk 1'    => AWK3018
          -D mapreduce.map.skip.maxrecords=1 -mapper ./clean.py    => quiet
          -mapper "awk '{ print ord($1) }'"                        => AWK1012
          -mapper "gawk -l ordchr '{ print ord($1) }'"             => quiet
          -D mrawk.bad.records.max=9 -mapper 'awk 1'               => quiet
          -program "awk 'NR > 1 && FILENAME ~ /a/ { print $1, $2 }'" => quiet
          -program "awk '{ exit NR }'"                             => AWK1015
          -program "awk '{ print $1, ++n }'"                       => quiet
          -program "awk '{ print $1, ++n }'" -numReduceTasks 2     => AWK1015
          -mapper "awk --json '{ print $1 }'"                      => AWK1016
          -program "awk --jsonl 'NF { n++ } END { print n }'"      => AWK1016
          -files first.awk -mapper ./first.awk                     => AWK1016
          -input a.parquet -mapper "awk --jsonl '{ print $1 }'"    => quiet
          -mapper "awk '{ print $1 }' INPUTMODE=jsonl"             => AWK1016
          -mapper "awk -v INPUTMODE=jsonl '{ print $1 }'"          => AWK1016
          -mapper "awk -v INPUTMODE=json '{ print $1 }'"           => AWK1015
          -mapper "awk --jsonl '{ print $1 }' INPUTMODE=tsv"       => quiet
          -files t -mapper "awk '{ print $1 }' t INPUTMODE=jsonl -" => quiet
          -mapper "awk --jsonl -v n=1 '{ print $n }'"              => quiet
          -input in -mapper "awk '{ print $\\"a\\" }'"             => quiet
          -input in -mapper "awk --csv '{ print $\\"a\\" }'"       => AWK1016
          -input in/*.csv -mapper "awk --csv -v c=a '{ print $c }'" => AWK1016
          -input in -mapper "awk --csv -v c=2 '{ print $c }'"      => quiet
          -input in -mapper "awk --csv --header '{ print $\\"a\\" }'" => quiet
          -input in/dt=1 -mapper "awk --csv '{ print $\\"dt\\" }'" => quiet
          -input in/dt=1 -mapper "awk --csv '{ print $\\"a\\" }'"  => AWK1016
          -input in/*/a.csv -mapper "awk --csv '{ print $\\"dt\\" }'" => quiet
          -input table -mapper "awk --csv '{ print $\\"dt\\" }'"   => quiet
          -input in -mapper "awk --csv --recursive '{ print $\\"dt\\" }'" => quiet
          -D mapred.input.dir.recursive=true -input in -mapper "awk --csv '{ print $\\"dt\\" }'" => quiet
          -input in/dt=1 -reducer "awk --csv '{ print $\\"dt\\" }'" => AWK1016
          -program "awk '{ f(NR) }'"                               => AWK1012
          -files scale.awk -program 'awk -v rate=2 -f scale.awk'   => AWK2001
          -files join.awk -program 'awk -v table=t.tsv -f join.awk' => AWK3011
          -D stream.num.map.output.key.fields=2 -combiner "awk -v OFS=\\t '{ print $1, tolower($2), $3 }'" => AWK3010
          -mapper "awk 'NR == FNR { print }' t.tsv -"                        => AWK3011
          -cmdenv T=t.tsv -mapper "awk 'BEGIN { getline < ENVIRON[\\"T\\"] }'" => AWK3011
          -mapper "awk 'function load(f) { while ((getline < f) > 0) n++ } BEGIN { load(\\"t\\") }'" => AWK3011
          -mapper "awk 'BEGIN { while (\\"cat t.tsv\\" | getline) print }'"    => AWK3011
          """)
  void findings(String arguments, String expected) {
    String codes =
        JobChecker.check(ShellWords.split(arguments), directory, CheckOptions.DEFAULT).stream()
            .map(Problem::code)
            .collect(Collectors.joining(" "));
    assertThat(codes.isEmpty() ? "quiet" : codes).isEqualTo(expected);
  }

  @Test
  void aWarningPointsAtItsWord() {
    assertThat(
            JobChecker.warnings(
                List.of("-D", "mapred.reduce.task=2", "-mapper", "wc -l"), directory, Map.of()))
        .containsExactly(
            """
            command line:1:4: warning: Hadoop has no property 'mapred.reduce.task', and ignores it [AWK3001]
                1 | -D mapred.reduce.task=2 -mapper 'wc -l'
                  |    ^^^^^^^^^^^^^^^^^^^^
              help: did you mean 'mapred.reduce.tasks'?""");
  }

  @Test
  void aCompiledScriptIsNotReadAgain() throws IOException {
    CommandLine arguments = CommandLine.parse(List.of("-f", "scale.awk", "least=1"));
    CompiledScript program = arguments.compile(FileAccess.within(directory), Map.of());
    Files.delete(directory.resolve("scale.awk"));

    assertThat(
            JobChecker.warnings(
                ShellWords.split("-files scale.awk -mapper 'awk -f scale.awk least=1'"),
                directory,
                Map.of(Phase.MAP, new PhaseScript(arguments, program))))
        .singleElement()
        .asString()
        .startsWith("scale.awk:1:33: warning: 'rate' is read but never assigned");
  }

  @Test
  void aFindingNamesThePathThatItsScriptIsShippedFrom() {
    List<String> words = ShellWords.split("-files lib/words.awk#w -mapper 'awk -f w'");
    assertThat(JobChecker.check(words, directory, CheckOptions.DEFAULT))
        .singleElement()
        .extracting(Problem::headline)
        .asString()
        .startsWith("lib/words.awk:2:");
  }

  @Test
  void noPropertyOfHadoopsIsTakenForASlip() throws IllegalAccessException {
    JobConf defaults = new JobConf();
    Set<String> names = new TreeSet<>();
    defaults.forEach(entry -> names.add(entry.getKey()));
    for (Field constant : MRJobConfig.class.getFields()) {
      if (constant.get(null) instanceof String name
          && name.startsWith("mapred")
          && !name.endsWith(".")) {
        names.add(name);
      }
    }
    assertThat(names).hasSizeGreaterThan(300);
    assertThat(names.stream().filter(name -> PropertyNames.meant(name).isPresent())).isEmpty();
    assertThat(
            names.stream()
                .map(name -> name.replaceFirst("^mapreduce", "mapred"))
                .filter(Configuration::isDeprecated)
                .filter(name -> PropertyNames.meant(name).isPresent()))
        .isEmpty();
  }
}
