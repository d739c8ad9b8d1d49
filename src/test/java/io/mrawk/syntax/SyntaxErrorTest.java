package io.mrawk.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.syntax.parser.ScriptParser;
import io.mrawk.text.Language;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxErrorTest {
  /** Each script has one mistake, so any second problem would be a cascade. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          { x = 1 +¶ }              => 1:10: error: expected a value after '+', but found the end of the line
          { y = (2; z = 3 }         => 1:9: error: expected ')' after '2', but found ';'
          { a[1 = }                 => 1:9: error: expected a value after '=', but found '}'
          { a[1 }                   => 1:7: error: expected ']' after '1', but found '}'
          { if (x ==) { a } else { b } } => 1:11: error: expected a value after '==', but found ')'
          { for (i = 0; i <; i++) a } => 1:18: error: expected a value
          { for (a) b }             => 1:3: error: this is neither of the two forms of 'for'
          { print "a }              => 1:9: error: this string is never closed
          /[a/ { b }                => 1:1: error: this regular expression is never closed
          { a¶END { b }             => 1:1: error: this '{' is never closed
          { a } }                   => 1:7: error: this '}' closes nothing
          print $1                  => 1:1: error: a rule cannot start with 'print'
          BEGIN¶{ a }               => 1:6: error: expected '{' after 'BEGIN'
          { if (a) b else c }       => 1:12: error: unexpected 'else'
          { print 'a' }             => 1:9: error: unexpected character "'"
          { print “a” }             => 1:9: error: unexpected character U+201C (LEFT DOUBLE QUOTATION MARK)
          { a \\ ¶ }                => 1:5: error: a backslash outside a string
          { "é" + * 2 }             => 1:9: error: expected a value after '+', but found '*'
          { index = 1 }             => 1:9: error: expected '(' after 'index'
          { 1 + a = 2 }             => 1:3: error: cannot assign to '1 + a'
          { $a++ = 2 }              => 1:3: error: cannot assign to '$a++'
          a < b < c                 => 1:7: error: comparisons cannot be chained
          { f (a, b) }              => 1:5: error: a list in parentheses must be followed by 'in'
          { switch (a) { case b: c¶ case 2: d } } => 1:21: error: expected a number, string or regex
          function length(a) { }    => 1:10: error: expected a name after 'function'
          function f(n::a) { }      => 1:12: error: a parameter cannot have a namespace
          if::a                     => 1:1: error: 'if' is a reserved word
          @namespace "1a"           => 1:12: error: '1a' cannot name a namespace
          @include "lib"            => 1:1: error: cannot include 'lib': no such file
          {¶  if (a) {¶    b¶  c¶}   => 2:10: error: this '{' is never closed
          {¶  if (a) {¶    b¶  }¶  c => 1:1: error: this '{' is never closed
          """)
  void namesTheMistakeOnce(String script, String headline) {
    assertThat(Scripts.parse(script, false).problems())
        .map(Problem::headline)
        .singleElement()
        .asString()
        .startsWith("t.awk:" + headline);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          awk -F, '{ print $1 }' file      => a script holds only the program
          { a = 1 // one¶ }                => a comment starts with '#'
          { if (a) { b } elif (c) { d } }  => write 'else if'
          { if [ a ]; then print; fi }     => in parentheses
          { for (int i = 0; i < 3; i++) a } => variables are not declared
          { print a >&2 }                  => /dev/stderr
          { if (a =~ /b/) c }              => to match, write ~
          { a = 1 – 2 }                    => plain ASCII
          """)
  void advisesOnceOnAHabitFromElsewhere(String script, String help) {
    assertThat(Scripts.parse(script, false).problems())
        .map(Problem::help)
        .singleElement()
        .asString()
        .contains(help);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@load \"readdir\"",
        "@load \"filefuncs\"; { fts(a, 0, b) }",
        "@load \"readfile\"; { PROCINFO[\"readfile\"] }",
        "{ print |& \"/inet/tcp/0/\" a }",
        "getline < \"/inet6/udp\""
      })
  void refusesWhatIsLeftOutByName(String script) {
    assertThat(Scripts.parse(script, false).problems())
        .singleElement()
        .matches(Problem::isUnsupported);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2 ** 3",
        "a[1][2]",
        "@f()",
        "n::a",
        "a |& getline",
        "match(a, b, c)",
        "@namespace \"n\""
      })
  void posixRefusesGawksSyntax(String script) {
    assertThat(Scripts.parse(script, true).problems())
        .map(Problem::code)
        .containsExactly(ErrorCodes.NOT_POSIX);
  }

  @Test
  void reportsEachMistakeAndKeepsTheRest() {
    Parsed parsed = Scripts.parse("{ a = ; b¶ c = (¶ d }¶function f(p) { e¶ g(", false);
    assertThat(parsed.problems()).map(problem -> problem.span().line()).containsExactly(1, 2, 5);
    assertThat(Scripts.outline(parsed.script()))
        .contains("(Variable b)", "(Variable d)", "(Function f p(Block(Evaluate(Variable e))");
  }

  @ParameterizedTest
  @ValueSource(strings = {"# sums\r{ print }\r", "/a/\r{ print }\n"})
  void namesBareCarriageReturns(String script) {
    assertThat(Scripts.parse(script, false).problems())
        .map(Problem::message)
        .containsExactly("the script's lines end in a carriage return alone");
    assertThat(Scripts.parse("/\r/ { print \"\r\" } # data\r\n", false).problems()).isEmpty();
  }

  @Test
  void namesUtf16() {
    SourceFile source = new SourceFile("t.awk", "{ print }".getBytes(StandardCharsets.UTF_16));
    assertThat(ScriptParser.parse(List.of(source), Scripts.NO_INCLUDES, Language.GAWK).problems())
        .map(Problem::message)
        .containsExactly("the script is saved as UTF-16");
  }

  @Test
  void theCaretAllowsForTabsAndWideCharacters() {
    assertThat(Scripts.parse("{¶\tx = \"日本\033\" + ** 2\r¶}", false).problems().get(0).render())
        .isEqualTo(
            """
            t.awk:2:14: error: expected a value after '+', but found '**' [AWK1001]
                2 |     x = "日本␛" + ** 2
                  |                   ^^""");
  }

  @Test
  void aLongLineIsCutAroundTheCaret() {
    List<String> lines =
        Scripts.parse("a ".repeat(5000) + "] " + "b ".repeat(5000), false)
            .problems()
            .get(0)
            .render()
            .lines()
            .toList();
    assertThat(lines.get(1)).hasSizeLessThan(160).startsWith("    1 | ...").endsWith("...");
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf(']'));
  }
}
