package io.mrawk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.api.ParquetFiles;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code java -jar mrawk.jar}, with no launcher, on the Java that runs this test. */
class PlainJarIT {
  private static final String AWK =
      "\"$JAVA_HOME/bin/java\" -jar '" + Path.of("target/mrawk.jar").toAbsolutePath() + "' ";

  @TempDir private Path directory;

  @Test
  void isAwk() throws Exception {
    assertThat(
            Shell.run(
                directory,
                "seq 100000 | " + AWK + "-v k=7 '{ n += $1 % k } END { print n; exit 3 }'"))
        .isEqualTo(new Shell.Outcome(3, "300000\n", ""));
  }

  @Test
  void keepsTheBytesOfItsArgumentsInAnyLocale() throws Exception {
    String line =
        "echo x > \u00c3\u00a9; LC_ALL=C "
            + AWK
            + "-v v=\u00e9 '{ print v \"\u00c3\u00a9\" $0 }' \u00c3\u00a9";
    assertThat(Shell.run(directory, line)).isEqualTo(Shell.printing("\u00e9\u00c3\u00a9x\n"));
  }

  @Test
  void readsOnlyTheDescriptorsThatItWasGiven() throws Exception {
    Shell.Outcome outcome =
        Shell.run(
            directory,
            "echo x > f; "
                + AWK
                + "'BEGIN { for (n = 3; n < 9; n++) if ((getline < (\"/dev/fd/\" n)) >= 0) print n, $0 }' 7<f");
    assertThat(outcome).isEqualTo(Shell.printing("7 x\n"));
  }

  @Test
  void readsParquetAndLoadsNoneOfItForText() throws Exception {
    ParquetFiles.copy("rows-zstd-delta", directory.resolve("rows"));
    assertThat(Shell.run(directory, AWK + "'NR == 2' rows"))
        .isEqualTo(Shell.printing("1 c1 0.5 false [0]\n"));

    String verbose = AWK.replace(" -jar ", " -verbose:class -jar ");
    String loaded =
        Shell.run(directory, "seq 9 > f; " + verbose + "--csv --header '{ n += $1 }' f").output();
    assertThat(loaded).contains("TableHeader").doesNotContain(".parquet.");
  }

  @Test
  void checksScripts() throws Exception {
    Shell.Outcome outcome =
        Shell.run(
            directory, "echo '{ total++ } END { print totl }' > s.awk; " + AWK + "check s.awk");
    assertThat(outcome.output() + outcome.errors()).contains("'totl' is read but never assigned");
  }

  @Test
  void drawsTheSameNumbersOnEveryJava() throws Exception {
    assertThat(Shell.run(directory, AWK + "'BEGIN { srand(7); print rand(), rand() }'"))
        .isEqualTo(Shell.printing("0.38983 0.0167883\n"));
  }

  @Test
  void goesOnWhereClassesCannotBeCopied() throws Exception {
    List<String> refused = new CopyOnWriteArrayList<>();
    URL[] jar = {Path.of("target/mrawk.jar").toUri().toURL()};
    try (URLClassLoader loader =
        new URLClassLoader(jar, ClassLoader.getSystemClassLoader().getParent()) {
          @Override
          public URL findResource(String name) {
            refused.add(name);
            return null;
          }
        }) {
      ScriptEngine engine = new ScriptEngineManager(loader).getEngineByName("mrawk");
      engine.eval("BEGIN { for (i = 1; i <= 3000000; i++) n += i % 2 }");
      assertThat(engine.get("n")).isEqualTo(1_500_000.0);
      assertThat(refused).anyMatch(name -> name.startsWith("io/mrawk/eval/"));
    }
  }
}
