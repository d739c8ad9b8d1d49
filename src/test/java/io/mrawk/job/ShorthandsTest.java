package io.mrawk.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShorthandsTest {
  private static String expanded(String line) {
    Map<String, String> job = new HashMap<>();
    for (String word : ShellWords.split(line)) {
      if (word.startsWith("-D")) {
        String[] setting = word.substring(2).split("=", 2);
        job.put(setting[0], setting[1]);
      }
    }
    Shorthands shorthands = new Shorthands(ShellWords.split(line));
    return shorthands.describe(shorthands.expand(job::get));
  }

  @Test
  void aSecondarySortBecomesStreamingsOptions() {
    assertThat(expanded("-partition-by 1 -input in -sort-by 1,2rn"))
        .isEqualTo(
            "-partition-by 1 -sort-by 1,2rn became -D stream.num.map.output.key.fields=2"
                + " -D mapreduce.partition.keypartitioner.options=-k1,1"
                + " -D mapreduce.job.output.key.comparator.class=io.mrawk.hadoop.shuffle.SortByComparator"
                + " -D 'mapreduce.partition.keycomparator.options=-k1,1 -k2,2nr'"
                + " -partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          -partition-by 3 -sort-by 1                          => key.fields=3
          -Dstream.num.map.output.key.fields=4 -sort-by 2     => became -D mapreduce.job.output
          -Dstream.map.output.field.separator=; -sort-by 2    => 'mapreduce.map.output.key.field.separator=;'
          -whole-lines -reducer cat                           => -D stream.reduce.output=keyonlytext
          -whole-lines -reducer NONE                          => -D stream.map.output=keyonlytext
          -whole-lines -numReduceTasks 0                      => -D stream.map.output=keyonlytext
          -Dmapreduce.job.reduces=0 -whole-lines              => -D stream.map.output=keyonlytext
          """)
  void theExpansionFollowsTheRestOfTheJob(String line, String part) {
    assertThat(expanded(line)).contains(part);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          -sort-by                                            => -sort-by needs field numbers
          -sort-by=1                                          => -sort-by 1
          -sort-by -k1,1                                      => as in 1,2nr, not '-k1,1'
          -sort-by 0                                          => not '0'
          -sort-by 1,                                         => not '1,'
          -sort-by 1,1n                                       => names field 1 twice
          -sort-by 1 -sort-by 2                               => given twice
          -partition-by 1n                                    => as in 1 or 1,3, not '1n'
          -partition-by 1 -partitioner My                     => conflicts with -partitioner
          -Dnum.key.fields.for.partition=1 -partition-by 1    => conflicts with num.key.fields
          -Dmapreduce.job.output.key.comparator.class=My -sort-by 1 => conflicts with mapreduce.job.output
          -Dmapreduce.map.output.key.field.separator=. -sort-by 1   => conflicts with mapreduce.map.output
          -Dstream.num.map.output.key.fields=1 -sort-by 2     => must reach field 2
          -Dstream.map.output.field.separator=:: -sort-by 2   => separator of one byte
          -sort-by 1 -reducer NONE                            => needs reducers
          -sort-by 1 -io typedbytes                           => output is typedbytes
          -whole-lines                                        => add -reducer 'awk 1'
          -whole-lines -reducer cat -io text                  => conflicts with -io
          -Dmrawk.key.separator=001                           => a quoted escape such as
          '-Dmrawk.key.separator=\\012'                       => other than a line end
          '-Dmrawk.key.separator=\\377'                       => one ASCII character
          """)
  void aMistakeIsNamed(String line, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> expanded(line))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\001", "\\1", "\\x01", "\\u0001"})
  void hivesSeparatorHasItsUsualSpellings(String written) {
    assertThat(KeySeparator.decode(written)).isEqualTo("\001");
  }
}
