package io.mrawk;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A package uses only those before it, and each library stays in its own package. */
class PackageOrderTest {
  private static final List<String> ORDER =
      List.of(
          "io.mrawk.jvm..",
          "io.mrawk.text..",
          "io.mrawk.regex..",
          "io.mrawk.function..",
          "io.mrawk.syntax..",
          "io.mrawk.analysis..",
          "io.mrawk.runtime..",
          "io.mrawk.eval..",
          "io.mrawk",
          "io.mrawk.script..",
          "io.mrawk.job..",
          "io.mrawk.check..",
          "io.mrawk.hadoop..",
          "io.mrawk.maven..",
          "io.mrawk.lsp..",
          "io.mrawk.cli..");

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
  void hostsReachTheEvaluatorOnlyThroughTheApi() {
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
        .resideInAPackage("io.mrawk.eval..")
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "org.antlr.., io.mrawk.syntax..",
    "com.fasterxml.., io.mrawk.runtime.json.. io.mrawk.check.report..",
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
