package io.mrawk.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.codehaus.plexus.util.DirectoryScanner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.EmptyScanner;

/** The goal under an IDE's build context. The builds in src/it run it under Maven's own. */
class CheckMojoTest {
  @TempDir Path directory;
  private final List<String> markers = new ArrayList<>();
  private boolean changed = true;
  private final CheckMojo mojo = new CheckMojo();

  private static <T> T fake(Class<T> type, InvocationHandler behaviour) {
    return type.cast(
        Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, behaviour));
  }

  private Object ide(Object context, Method method, Object[] args) {
    return switch (method.getName()) {
      case "isIncremental" -> true;
      case "newScanner" ->
          changed || args.length > 1 ? wholeTree() : new EmptyScanner(directory.toFile());
      case "addMessage" ->
          markers.add(
              "%s:%s:%s %s %s"
                  .formatted(((File) args[0]).getName(), args[1], args[2], args[4], args[3]));
      case "removeMessages" ->
          markers.removeIf(marker -> marker.startsWith(((File) args[0]).getName()));
      default -> throw new AssertionError(method);
    };
  }

  private DirectoryScanner wholeTree() {
    DirectoryScanner scanner = new DirectoryScanner();
    scanner.setBasedir(directory.toFile());
    return scanner;
  }

  @BeforeEach
  void configure() throws IOException {
    mojo.context = fake(BuildContext.class, this::ide);
    mojo.sourceDirectory = directory.toFile();
    mojo.setLog(fake(Log.class, (log, method, args) -> null));
    Files.writeString(directory.resolve("sum.awk"), "{ total++ }\nEND { print totl }\n");
  }

  @Test
  void marksTheLineUntilItIsRepaired() throws Exception {
    mojo.execute();
    assertThat(markers)
        .singleElement()
        .asString()
        .startsWith("sum.awk:2:13 1 'totl' is read but never assigned [AWK2001]");
    Files.writeString(directory.resolve("sum.awk"), "{ print }\n");
    mojo.execute();
    assertThat(markers).isEmpty();
  }

  @Test
  void anotherScriptProvidesANameEvenIfItIsExcluded() throws Exception {
    Files.writeString(directory.resolve("settings.awk"), "BEGIN { totl = 1 }\n");
    mojo.excludes = new String[] {"**/settings.awk"};
    mojo.execute();
    assertThat(markers).isEmpty();
  }

  @Test
  void doesNothingWhileNoScriptChanges() throws Exception {
    changed = false;
    mojo.execute();
    assertThat(markers).isEmpty();
  }

  @Test
  void anErrorFailsTheBuildUnlessItsFileIsExcluded() throws Exception {
    Files.writeString(directory.resolve("old.awk"), "{");
    assertThatThrownBy(mojo::execute)
        .isInstanceOf(MojoFailureException.class)
        .hasMessage("Checked 2 awk scripts: 1 error, 1 warning");
    mojo.excludes = new String[] {"**/old.awk"};
    mojo.execute();
  }

  @Test
  void aStandaloneScriptGetsNothingFromItsNeighbours() throws Exception {
    Files.writeString(directory.resolve("sum.awk"), "{ print max($1, $2) }");
    Files.writeString(directory.resolve("lib.awk"), "function max(a, b) { return a > b ? a : b }");
    mojo.execute();
    assertThat(markers).isEmpty();

    mojo.standalone = true;
    assertThatThrownBy(mojo::execute).hasMessageContaining("1 error");
    assertThat(markers).singleElement().asString().contains("'max' is not defined");
  }
}
