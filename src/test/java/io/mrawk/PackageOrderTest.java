package io.mrawk;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A package uses only those before it, and each library stays in its own package. */
class PackageOrderTest {
  private static final List<String> ORDER =
      Stream.of(
              """
              jvm text regex function syntax syntax.generated syntax.parser analysis analysis.parallel
              runtime.value runtime runtime.compression
              row format format.line format.csv format.json format.parquet host
              runtime.process runtime.stream runtime.extension
              eval eval.node eval.expression eval.builtin eval.statement eval.hot eval.build
              parallel profile run (root) script job
              check.report check.input check.analysis check.rule check.job check
              hadoop.compat hadoop.task.context hadoop.codec
              hadoop.shuffle.key hadoop.shuffle.segment hadoop.shuffle hadoop.task.form hadoop.task
              hadoop hadoop.program hadoop.client hadoop.local hadoop.driver
              cli hadoop.jobtest maven lsp
              """
                  .strip()
                  .split("\\s+"))
          .map(name -> name.equals("(root)") ? "io.mrawk" : "io.mrawk." + name)
          .toList();

  private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

  @Test
  void noPackageUsesALaterOne() {
    for (int i = 1; i < ORDER.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(ORDER.subList(0, i).toArray(String[]::new))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(ORDER.get(i))
          .check(PRODUCT);
    }
  }

  @Test
  void everyPackageHasAPlaceInTheOrder() {
    noClasses().should().resideOutsideOfPackages(ORDER.toArray(String[]::new)).check(PRODUCT);
  }

  @Test
  void frontEndsKnowNeitherTheEvaluatorNorAFormat() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "io.mrawk.hadoop..",
            "io.mrawk.script..",
            "io.mrawk.cli..",
            "io.mrawk.maven..",
            "io.mrawk.lsp..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.mrawk.eval..", "io.mrawk.parallel..", "io.mrawk.format.*")
        .check(PRODUCT);
  }

  @Test
  void theRootPackageHoldsTheApiAlone() {
    // The serial form's name is part of what users have stored.
    classes()
        .that()
        .resideInAPackage("io.mrawk")
        .and()
        .areTopLevelClasses()
        .and()
        .haveNameNotMatching(".*(SerializedProgram|package-info)")
        .should()
        .bePublic()
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "org.antlr.., io.mrawk.syntax.generated io.mrawk.syntax.parser",
    "com.fasterxml.., io.mrawk.check.report.. io.mrawk.format.parquet",
    "org.apache.parquet.., io.mrawk.format.parquet",
    // The jar's own SLF4J is silent, so what we logged through it would be lost.
    "org.slf4j.., none",
    "org.apache.hadoop.., io.mrawk.hadoop..",
    "org.apache.maven.., io.mrawk.maven..",
    "org.eclipse.lsp4j.., io.mrawk.lsp.."
  })
  void aLibraryStaysInItsPackages(String library, String homes) {
    noClasses()
        .that()
        .resideOutsideOfPackages(homes.split(" ", -1))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }
}
