package io.mrawk.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Expression.RegexLiteral;
import io.mrawk.syntax.parser.ScriptParser;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each reading here is gawk's. */
class GrammarTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          a - b - c                  => (a - b) - c
          a + b * c                  => a + (b * c)
          a ^ b ^ c                  => a ^ (b ^ c)
          a ** b                     => a ^ b
          a **= b                    => a ^= b
          -a ^ b                     => -(a ^ b)
          a ^ -b * c                 => (a ^ (-b)) * c
          !a ~ b                     => (!a) ~ b
          a -1                       => (a) - (1)
          a " " -1                   => a (" " - 1)
          a !b                       => (a) (!b)
          a ++b                      => (a++) (b)
          1 ++b                      => (1) (++b)
          a b < c d                  => (a b) < (c d)
          a < b ~ c                  => (a < b) ~ c
          a ~ b in c                 => (a ~ b) in c
          a in b == 1                => (a in b) == 1
          a in b in c                => (a in b) in c
          1 + (a, b) in c            => 1 + ((a, b) in c)
          a || b && c                => a || (b && c)
          a && b = c || d            => a && (b = (c || d))
          a < b = c                  => a < (b = c)
          a ? b : c ? d : e          => a ? b : (c ? d : e)
          a ? b = 1 : c = 2          => a ? (b = 1) : (c = 2)
          a = b += c                 => a = (b += c)
          $i++                       => $(i)++
          $++i                       => $(++i)
          $$i++                      => $($(i)++)
          $i ^ 2                     => ($i) ^ 2
          $NF - 1                    => ($NF) - 1
          $-i + 1                    => ($(-i)) + 1
          $a[1]                      => $(a[1])
          $_"x"                      => ($_) "x"
          _"x"                       => "x"
          a / b / c                  => (a / b) / c
          length / 2 / a             => (length() / 2) / a
          a++ / 2 / b                => ((a++) / 2) / b
          $1 /= 2                    => $(1) /= (2)
          a b /= c/                  => a b (/= c/)
          a ~ /[/]/ b                => a ~ ((/[/]/) b)
          a ~ /[^]/[:alpha:]/]\\// b => a ~ ((/[^]/[:alpha:]/]\\//) b)
          substr (a, 1)              => substr(a, 1)
          f (a)                      => (f) (a)
          getline a < b c            => (getline a < b) c
          getline < a + b            => getline < (a + b)
          getline a < b > 0          => (getline a < b) > 0
          a b | getline c > 0        => ((a b) | getline c) > 0
          a | getline * 2 + 1        => ((a | getline) * 2) + 1
          a |& getline $1 b          => (a |& getline $1) b
          a < b | getline            => a < (b | getline)
          print (a, b) > c           => print a, b > c
          print a > b c              => print (a) > (b c)
          print (a)(b), c            => print (a b), c
          print (a, b) in c          => print ((a, b) in c)
          print a | b "c"            => print a | (b "c")
          delete(a)                  => delete a
          if (a) /b/                 => if (a) (/b/)
          if (a)¶¶ b¶¶ else¶ c       => if (a) b; else c
          do¶ a¶ while (b) c         => do a; while (b)¶ c
          for (a;¶ b;¶ c)¶ d         => for (a; b; c) d
          a &&¶ b ||¶ c ?¶ d :¶ e    => a && b || c ? d : e
          f(a, # why¶ b) \\¶ + 1     => f(a, b) + 1
          """)
  void readsAs(String written, String meaning) {
    assertThat(outline("{" + written + "}")).isEqualTo(outline("{" + meaning + "}"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          a, b                          => (Rule RANGE(Variable a)(Variable b))
          a¶{}                          => (Rule MAIN(Variable a))(Rule MAIN(Block))
          BEGINFILE {}; ENDFILE {} END {} => (Rule BEGINFILE(Block))(Rule ENDFILE(Block))(Rule END(Block))
          func f (a,¶ b)¶ {}            => (Function f a b(Block))
          a && b && c                   => (Rule MAIN(And(Variable a)(Variable b)(Variable c)))
          { print > a }                 => (Block(Print file(Variable a)))
          { printf(a) >> b }            => (Printf append(Variable a)(Variable b))
          { print (a > b) }             => (Print(Comparison greater(Variable a)(Variable b)))
          { if (a) if (b) next; else exit } => (If(Variable a)(If(Variable b)(Jump next)(Exit)))
          { if (a); else if (b); else; }  => (If(Variable a)(Block)(Variable b)(Block)(Block))
          { for (k in a[1]); }          => (ForIn(Variable k)(Element(Variable a)(NumberLiteral 1))(Block))
          { for (;;); }                 => (For(None)(None)(None)(Block))
          { switch (a) { case -1: default: next } } => (Case NumberLiteral -1)(Default(Jump next))
          { @f(@/a/) }                  => (IndirectCall(Variable f)(RegexLiteral @/a/))
          @namespace "n"¶ a NR awk::b m::c Xy => (Variable n::a)(Variable NR)(Variable b)(Variable m::c)(Variable n::Xy)
          @namespace "n"¶ function f(p) { p } p => (Rule MAIN(Variable n::p))(Function n::f p(Block(Evaluate(Variable p))))
          @namespace "n"¶ and(1) awk::or(1) => (Call n::and(NumberLiteral 1))(BuiltinCall or(
          function f(and, case) { and case } => (Concatenation(Variable and)(Variable case))
          xor(1); function xor(a) {}    => (Call xor(
          """)
  void hasShape(String script, String part) {
    assertThat(outline(script)).contains(part);
  }

  @ParameterizedTest
  @CsvSource({
    "011, 9, 11",
    "018, 18, 18",
    "011.5, 11.5, 11.5",
    "1.e2, 100, 100",
    ".5E-1, .05, .05"
  })
  void readsNumbers(String text, double inGawk, double inPosix) {
    assertThat(((NumberLiteral) pattern(text, false)).value()).isEqualTo(inGawk);
    assertThat(((NumberLiteral) pattern(text, true)).value()).isEqualTo(inPosix);
  }

  @Test
  void hexadecimalIsGawksAlone() {
    assertThat(((NumberLiteral) pattern("0x1F", false)).value()).isEqualTo(31);
    assertThat(Scripts.outline(Scripts.valid("0x1F", true)))
        .contains("(NumberLiteral 0)(Variable x1F)");
  }

  @Test
  void gawksWordsAreNamesInPosix() {
    assertThat(Scripts.outline(Scripts.valid("switch func gensub(1)", true)))
        .contains("(Variable switch)(Variable func)(Call gensub");
  }

  static Stream<Arguments> replacesEscapes() {
    return Stream.of(
        Arguments.of("\\a\\b\\f\\n\\r\\t\\v\\\\\\\"", "\007\b\f\n\r\t\013\\\""),
        Arguments.of("\\q\\/\\8", "q/8"),
        Arguments.of("\\1011\\0\\501", "A1\0A"),
        Arguments.of("\\x414\\xg\\x9", "A4xg\t"),
        Arguments.of("\\303\\251é", "éé"),
        Arguments.of("a\\\nb\\\r\nc\\", "abc\\"));
  }

  @ParameterizedTest
  @MethodSource
  void replacesEscapes(String raw, String value) {
    assertThat(Escapes.replace(Str.of(raw), Language.GAWK)).isEqualTo(Str.of(value));
  }

  @Test
  void aRegexKeepsItsEscapesButNotItsContinuations() {
    assertThat(((RegexLiteral) pattern("/=\\/\\\\\\\r\nb/", false)).pattern())
        .isEqualTo(Str.of("=\\/\\\\b"));
  }

  @Test
  void crlfAndAByteOrderMarkChangeNothing() {
    String script = "BEGIN { a = 1 \\\n + 2 # note\n print a,\n a }\n/x/\n";
    assertThat(outline("\uFEFF" + script.replace("\n", "\r\n"))).isEqualTo(outline(script));
  }

  @Test
  void includesEachFileOnceInItsOwnNamespace() {
    Includes library =
        name -> new SourceFile(name, "@include \"lib\"\nb\n@namespace \"m\"".getBytes(UTF_8));
    SourceFile main = Scripts.source("@namespace \"n\"¶a¶@include \"lib\"¶@include \"lib\"¶c");
    assertThat(ScriptParser.parse(List.of(main), library, Language.GAWK).script().rules())
        .map(rule -> ((Expression.Variable) rule.pattern()).name())
        .containsExactly("n::a", "b", "n::c");
  }

  private static Expression pattern(String text, boolean posix) {
    return Scripts.valid(text, posix).rules().get(0).pattern();
  }

  private static String outline(String script) {
    return Scripts.outline(Scripts.valid(script, false));
  }
}
