package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import java.util.BitSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a script's main rules can run on parts of the input independently, and how. They can if
 * each global that they use is one of these:
 *
 * <ul>
 *   <li>a <em>table</em> or setting, which they only read;
 *   <li>a <em>temporary</em>, which each record writes before it reads it;
 *   <li>a <em>result</em>, which they change only by a {@link Feed}.
 * </ul>
 *
 * <p>The proof may pass over what only the first file or the first records do. Those then run
 * before the input is split.
 */
public final class SplitPlan {
  private final ScriptFacts facts;
  private final Findings findings;
  private final boolean skipsFirstFile;
  private final Set<String> watched;

  /** This recurses over the tree, so it needs a {@link DeepStack}. */
  public SplitPlan(ScriptFacts facts, Language language) {
    this.facts = facts;
    watched = KeyWatchers.in(facts);
    ArrayParameters parameters = new ArrayParameters(facts).settled();
    RecordFlow.Setting setting =
        new RecordFlow.Setting(facts, language, parameters, watched, false, false);
    Findings found = RecordFlow.analyse(setting);
    Obstacle withFirstRecords = null;
    for (int attempt = 1; attempt < 4 && found.obstacle != null; attempt++) {
      withFirstRecords = attempt == 2 ? found.obstacle : withFirstRecords;
      setting =
          new RecordFlow.Setting(
              facts, language, parameters, watched, attempt % 2 == 1, attempt >= 2);
      found = RecordFlow.analyse(setting);
    }
    findings = found;
    skipsFirstFile = setting.skipsFirstFile();
    if (facts.sees(SpecialVariable.SYMTAB)) {
      findings.refuse(
          new Obstacle(
              start(),
              "the script uses SYMTAB, which can reach any variable",
              "use an array of your own"));
    }
    if (withFirstRecords != null) {
      findings.refuseJob(
          new Obstacle(
              withFirstRecords.span(),
              "only one task sees the first records, and this needs them",
              "take column names with --header, or give the values with -v"));
    }
    TaskObstacles.addTo(findings, facts);
  }

  private Span start() {
    Script script = facts.parsed().script();
    return script.rules().isEmpty()
        ? script.functions().get(0).span()
        : script.rules().get(0).span();
  }

  /** Null if the script splits. Most other methods mean nothing unless it does. */
  public @Nullable Obstacle obstacle() {
    return findings.obstacle;
  }

  /**
   * Null if it splits among a job's tasks too, given whether each reads a file before its split.
   */
  public @Nullable Obstacle jobObstacle(boolean hasFirstFile) {
    if (findings.obstacle != null || findings.jobObstacle != null) {
      return findings.obstacle != null ? findings.obstacle : findings.jobObstacle;
    }
    Span first = findings.firstOperandUses.isEmpty() ? null : findings.firstOperandUses.get(0);
    for (Expression test : findings.assumed.keySet()) {
      first = first == null || test.span().start() < first.start() ? test.span() : first;
    }
    return first == null || hasFirstFile
        ? null
        : new Obstacle(
            first,
            "every task needs all of the first file",
            "ship that file with -files, and name it after the script, as in -program 'awk -f join.awk users.tsv'");
  }

  public boolean isResult(int slot) {
    return findings.results.get(slot);
  }

  public boolean isTemporary(int slot) {
    return findings.written.get(slot) && !isResult(slot);
  }

  /** Whether the main rules write the global as an array. */
  public boolean isArray(int slot) {
    return findings.arrays.get(slot);
  }

  /** How many subscripts deep a result's values lie. */
  public int depth(int slot) {
    return findings.depths.getOrDefault(slot, 0);
  }

  /** Whether the main rules go through the keys of the global, or of an array within it. */
  public boolean isLoopedOver(int slot) {
    return findings.loopedOver.get(slot);
  }

  /** Whether a record can tell that an earlier one, by reading the global, has given it a type. */
  public boolean noticesTypeOf(int slot) {
    return findings.asksVariableType && findings.arguments.get(slot) && !isTemporary(slot);
  }

  /** The feed that a statement or a rule is, if any. */
  public @Nullable Feed feed(Object statementOrRule) {
    return findings.feeds.get(statementOrRule);
  }

  /** The answer that the proof takes a condition to give, if any. */
  public @Nullable Boolean assumed(Expression condition) {
    return findings.assumed.get(condition);
  }

  /** Whether an element may be one of a table, to which a part must add no key. */
  public boolean isLookup(Expression.Element element) {
    BitSet tables = (BitSet) findings.lookups.getOrDefault(element, new BitSet()).clone();
    tables.andNot(findings.written);
    return !tables.isEmpty();
  }

  /** Whether the script can never tell that a lookup has left a missing key out of this array. */
  public boolean ignoresKeysOf(String global) {
    return !watched.contains(global);
  }

  /** Whether a part needs the true NR, and not only to know that the first records are past. */
  public boolean countsRecords() {
    return findings.countsRecords;
  }

  /**
   * Whether it stores a value for each record, as in {@code a[NR] = $0}, which threads only slow
   * down.
   */
  public boolean keepsEachRecord() {
    return findings.keepsEachRecord;
  }

  /** Whether the main rules test for the first records or the first file. */
  public boolean testsPosition() {
    return findings.testsPosition;
  }

  /** Whether such a test uses NR, and so depends on whether earlier files have any records. */
  public boolean testsNr() {
    return findings.testsNr;
  }

  /** How many records of a file must have run before the rest is split. */
  public int headRecords() {
    return findings.headRecords;
  }

  /** Whether the proof holds only after the first file. */
  public boolean skipsFirstFile() {
    return skipsFirstFile;
  }
}
