package io.mrawk.api;

import static io.mrawk.api.Scripts.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.AwkSession;
import io.mrawk.RunException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest {
  private final List<String> printed = new ArrayList<>();

  private AwkSession start(String script) {
    return run(script).outputRecords(printed::add).start();
  }

  @Test
  void aPushedRecordIsWholeAndDoneWhenPushReturns() {
    try (AwkSession session = start("BEGIN { print \"b\" } { print NR, NF } END { print $0 }")) {
      assertThat(printed).containsExactly("b");
      session.push("a\nb c");
      session.push("");
      session.push("x ".repeat(200_000));
      assertThat(printed).containsExactly("b", "1 3", "2 0", "3 200000");
      session.push("last");
      assertThat(session.finish().variable("NR").asNumber()).isEqualTo(4);
      assertThat(printed).endsWith("last");
      assertThatThrownBy(() -> session.push("more")).hasMessage("the session is over");
    }
  }

  @Test
  void getlineWaitsForTheNextPush() {
    try (AwkSession session = start("{ getline other; print $0 other }")) {
      session.push("a");
      assertThat(printed).isEmpty();
      session.push("b");
      assertThat(printed).containsExactly("ab");
    }
  }

  @Test
  void callsAndVariablesShareTheScriptsState() {
    try (AwkSession session = start("function share(a) { return a[2] / sum } { sum += $1 * k }")) {
      session.variable("k", 2);
      session.push("5");
      assertThat(session.variable("sum").asNumber()).isEqualTo(10);
      assertThat(session.call("share", List.of(0, 5)).asNumber()).isEqualTo(0.5);
      assertThatThrownBy(() -> session.call("absent")).isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void afterExitRecordsAreRefusedAndFunctionsStillWork() {
    try (AwkSession session = start("function f() { return NR } { exit 3 } END { print 0 }")) {
      assertThat(List.of(session.push("a"), session.push("b"))).containsExactly(true, false);
      assertThat(session.call("f").asNumber()).isEqualTo(1);
      assertThat(session.finish().exitStatus()).isEqualTo(3);
      assertThat(printed).containsExactly("0");
    }
  }

  @Test
  void aCalledFunctionMayExit() {
    try (AwkSession session = start("function f() { exit 4 } END { print 0 }")) {
      assertThat(session.call("f").isUnset()).isTrue();
      assertThat(session.finish().exitStatus()).isEqualTo(4);
      assertThat(printed).containsExactly("0");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "getline, cannot wait for a pushed record",
    "next, cannot run",
    "return 1 / x, division"
  })
  void aFailedCallEndsTheSession(String body, String reason) {
    try (AwkSession session = start("function f() {" + body + "} 1")) {
      assertThatThrownBy(() -> session.call("f"))
          .isInstanceOf(RunException.class)
          .hasMessageContaining(reason);
      assertThatThrownBy(session::finish).hasMessage("the session is over");
    }
  }

  @Test
  void closingSkipsEnd() {
    start("{ print } END { print 0 }").close();
    assertThat(printed).isEmpty();
  }

  @Test
  void aScriptCannotUseItsOwnSession() {
    AwkSession[] own = new AwkSession[1];
    try (AwkSession session = run("{ f() }").function("f", given -> own[0].push("b")).start()) {
      own[0] = session;
      assertThatThrownBy(() -> session.push("a")).hasMessageContaining("its own script");
    }
  }

  @Test
  void piecesOfTextAreDividedByRs() {
    List<String> printed = new ArrayList<>();
    try (AwkSession session =
        run("BEGIN { RS = \";\" } { print NR, $0 }").outputRecords(printed::add).startOnText()) {
      session.push("a;b");
      assertThat(printed).containsExactly("1 a");
      session.push("");
      session.push("c;d");
      session.finish();
    }
    assertThat(printed).containsExactly("1 a", "2 bc", "3 d");
  }
}
