package io.mrawk;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar's classes for Java 8. {@code .ci/runtimes} runs them. */
class LoweredJarIT {
  private static final int JAVA_8 = 52;

  private final Map<String, byte[]> entries = new TreeMap<>();

  @TempDir private Path directory;

  LoweredJarIT() throws IOException {
    try (JarFile jar = new JarFile("target/mrawk.jar")) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        entries.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
      }
    }
  }

  @Test
  void everyClassLoadsOnJava8() {
    assertThat(baseClasses())
        .hasSizeGreaterThan(500)
        .allMatch(name -> entries.get(name)[7] <= JAVA_8);
  }

  /** Several of the lowering tool's stubs differ from the JDK's methods, so each is tried first. */
  @Test
  void onlyStubsThatHaveBeenComparedWithTheJdkAreCalled() throws IOException {
    for (String name : baseClasses()) {
      if (!name.contains("/shaded/")) {
        Files.createDirectories(directory.resolve(name).getParent());
        Files.write(directory.resolve(name), entries.get(name));
      }
    }
    Set<String> called = new TreeSet<>();
    new ClassFileImporter()
        .importPath(directory).stream()
            .flatMap(type -> type.getMethodCallsFromSelf().stream())
            .filter(call -> call.getTargetOwner().getName().contains(".jvmdg."))
            .forEach(
                call ->
                    called.add(
                        call.getTargetOwner().getName().replaceFirst(".*\\.(j\\d+)\\..*_", "$1 ")
                            + "."
                            + call.getName()));
    assertThat(called)
        .isNotEmpty()
        .isSubsetOf(Files.readAllLines(Path.of("src/test/resources/lowering-stubs.txt")));
  }

  @Test
  void bundledLibrariesComeWithTheirLicences() {
    assertThat(entries)
        .containsKeys(
            "META-INF/NOTICE",
            "META-INF/licenses/Apache-2.0.txt",
            "META-INF/licenses/antlr-BSD-3-Clause.txt",
            "META-INF/licenses/jvmdowngrader-LGPL-2.1.txt");
  }

  private List<String> baseClasses() {
    return entries.keySet().stream()
        .filter(name -> name.startsWith("io/") && name.endsWith(".class"))
        .toList();
  }
}
