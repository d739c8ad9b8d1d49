package io.mrawk.hadoop.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class SortByComparatorTest {
  /** In rising order. The spellings between two bars are equal. */
  private static final String NUMBERS =
      "-inf,-INF|-1e+308|-1.23457e+06|-20,-2e1,-020.0|-1.5|-1|-1e-07|0,-0,+0,,x,.,-,0e9,info|"
          + "4.94066e-324|1e-07|.5,0.50,5E-1|1,1.,+1,  1,1e,1 kg|12|12.5|300000|1.23457e+06|"
          + "9007199254740992|9007199254740993|1e+30|+inf,inf|-nan,+nan,nan";

  private final SortByComparator<Text, Text> comparator = new SortByComparator<>();

  @Test
  void ordersEveryKindOfNumber() {
    use("-k1,1n");
    List<String> ranks = List.of(NUMBERS.split("\\|"));
    for (int i = 0; i < ranks.size(); i++) {
      for (int j = 0; j < ranks.size(); j++) {
        for (String left : ranks.get(i).split(",", -1)) {
          for (String right : ranks.get(j).split(",", -1)) {
            assertThat(sign(left, right))
                .as("'%s' and '%s'", left, right)
                .isEqualTo(Integer.compare(i, j));
          }
        }
      }
    }
  }

  @Test
  void agreesWithExactArithmeticInReverseAndGoesOnToTheNextField() {
    use("-k1,1nr -k2,2");
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      String left = number(random);
      String right = number(random);
      int order = new BigDecimal(right).compareTo(new BigDecimal(left));
      assertThat(sign(left + "\ta", right + "\tb"))
          .as("%s and %s", left, right)
          .isEqualTo(order == 0 ? -1 : order);
    }
  }

  @Test
  void aMissingOrEmptyLastFieldLetsTheNextOptionDecide() {
    use("-k2,2 -k1,1");
    assertThat(sign("b\t", "a\t")).isPositive();
    assertThat(sign("a\t", "b")).isNegative();
    assertThat(sign("b", "a\tx")).isNegative();
  }

  private static String number(Random random) {
    String[][] parts = {
      {"", "-", "+"}, {"0", "1", "10", "012"}, {"", ".", ".0", ".01", ".2"}, {"", "e+01", "e-2"}
    };
    StringBuilder number = new StringBuilder();
    for (String[] choices : parts) {
      number.append(choices[random.nextInt(choices.length)]);
    }
    return number.toString();
  }

  private void use(String options) {
    JobConf job = new JobConf(false);
    job.set("mapreduce.partition.keycomparator.options", options);
    comparator.configure(job);
  }

  /** A short text is its length in one byte, and then its bytes. */
  private static byte[] serialised(String key) {
    return ((char) key.length() + key).getBytes(StandardCharsets.US_ASCII);
  }

  private int sign(String left, String right) {
    byte[] first = serialised(left);
    byte[] second = serialised(right);
    return Integer.signum(comparator.compare(first, 0, first.length, second, 0, second.length));
  }
}
