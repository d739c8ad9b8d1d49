package io.mrawk.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.check.report.RulePages;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Scripts;
import io.mrawk.syntax.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever is typed, the parser and the rules give findings and never an exception. */
class CheckerPropertiesTest {
  private static final List<String> PIECES =
      List.of(
          ("BEGIN END function f( g( a b NR $1 $ 1 0 \"s\" \"%d\\n\" \"reporter:\" /r/ / \" \\ é # ¶ ; , { } ( ) [ ] ="
                  + " != /= + ++ ! < > | && ? : @ @f( if else while do for in switch case default print"
                  + " printf getline delete next return length split( sub( substr( sprintf( strftime(")
              .split(" "));

  private static final List<String> SOUND =
      List.of(
          ("function f( a , b ) { for ( b in a ) printf \"%d\\n\" , sprintf( b ) ; return f( a ) } ¶"
                  + " NR > 1 && $1 != b { print substr( b , 1 ) , strftime( ) ; sub( /r/ , \"s\" , b ) } ¶"
                  + " { b = $1 ; if ( split( b , a ) ) next ; else while ( getline a [ 1 ] < b ) f( a ) } ¶"
                  + " END { switch ( b ) { case 1 : delete a ; default : do b ++ ; while ( b ) } }")
              .split(" "));

  @Provide
  Arbitrary<String> scripts() {
    return Arbitraries.randomValue(
        random -> {
          List<String> words = new ArrayList<>(SOUND);
          for (int edits = 1 << random.nextInt(6); edits > 0; edits--) {
            int at = random.nextInt(words.size());
            words.set(
                at,
                (random.nextBoolean() ? "" : words.get(at) + " ")
                    + (random.nextBoolean() ? "" : PIECES.get(random.nextInt(PIECES.size()))));
          }
          return String.join(
              " ", random.nextInt(4) > 0 ? words : words.subList(0, random.nextInt(words.size())));
        });
  }

  @Property(tries = 600, seed = "7")
  void everyFindingHasAPlaceAndAPage(
      @ForAll("scripts") String script, @ForAll Phase role, @ForAll boolean posix) {
    SourceFile source = Scripts.source(script);
    CheckOptions options = new CheckOptions(posix, false, role, Set.of());
    for (Problem problem :
        new Project(List.of()).check(source, Scripts.NO_INCLUDES, options).problems()) {
      assertThat(RuleFaults.isFault(problem)).as(problem.message()).isFalse();
      assertThat(problem.span().start()).isBetween(0, problem.span().end());
      assertThat(problem.span().end()).isLessThanOrEqualTo(source.text().length());
      assertThat(problem.render()).contains("^").doesNotContain("null");
      assertThat(RulePages.page(problem.code())).isPresent();
    }
  }
}
