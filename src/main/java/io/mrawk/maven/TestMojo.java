package io.mrawk.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/**
 * {@code mrawk:test}. Maven sets the fields as src/main/maven-plugin/plugin.xml describes.
 *
 * <p>The tests get a JVM of their own, because a job changes the working directory, standard error
 * and the logging of the one that it runs in. Hadoop is fetched here and is no dependency of the
 * plugin, so that a build which only checks scripts does without it.
 */
@SuppressWarnings("NullAway.Init")
public final class TestMojo extends AbstractMojo {
  File testDirectory;
  File reportFile;
  String[] hadoopArtifacts = {};
  boolean record;
  boolean coverage;
  File coverageFile;
  boolean skip;
  boolean skipTests;

  RepositorySystem repositorySystem;
  RepositorySystemSession repositorySession;
  List<RemoteRepository> repositories;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || skipTests) {
      getLog().info("Skipping the tests of jobs");
      return;
    }
    if (!testDirectory.isDirectory()) {
      getLog().info("No jobs to test, as there is no directory " + testDirectory);
      return;
    }
    int status = run(command());
    if (status == 1) {
      throw new MojoFailureException("Some tests of jobs failed; see above, or " + reportFile);
    }
    if (status != 0) {
      throw new MojoExecutionException("The tests of jobs could not run; see above");
    }
  }

  private List<String> command() throws MojoExecutionException {
    List<String> command = new ArrayList<>();
    command.add(new File(System.getProperty("java.home"), "bin/java").getPath());
    // Small jobs end before the optimising compiler has paid for itself.
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"));
    command.addAll(List.of("-cp", classPath(), "io.mrawk.hadoop.StreamMain", "test"));
    if (record) {
      command.add("--record");
    }
    if (coverage) {
      command.add("--coverage=" + coverageFile);
    }
    command.addAll(List.of("--junit", reportFile.getPath(), testDirectory.getPath()));
    return command;
  }

  private String classPath() throws MojoExecutionException {
    try {
      CollectRequest wanted = new CollectRequest().setRepositories(repositories);
      for (String coordinates : hadoopArtifacts) {
        wanted.addDependency(new Dependency(new DefaultArtifact(coordinates.trim()), "runtime"));
      }
      List<String> jars = new ArrayList<>();
      jars.add(
          new File(TestMojo.class.getProtectionDomain().getCodeSource().getLocation().toURI())
              .getPath());
      repositorySystem
          .resolveDependencies(repositorySession, new DependencyRequest(wanted, null))
          .getArtifactResults()
          .forEach(result -> jars.add(result.getArtifact().getFile().getPath()));
      return String.join(File.pathSeparator, jars);
    } catch (DependencyResolutionException | IllegalArgumentException | URISyntaxException e) {
      throw new MojoExecutionException("Cannot get <hadoopArtifacts>: " + e.getMessage(), e);
    }
  }

  private int run(List<String> command) throws MojoExecutionException {
    try {
      Process tests = new ProcessBuilder(command).redirectErrorStream(true).start();
      try (BufferedReader lines =
          new BufferedReader(new InputStreamReader(tests.getInputStream(), UTF_8))) {
        tests.getOutputStream().close();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          if (line.matches("(FAIL|mrawk test: error:|     ) .*")) {
            getLog().error(line);
          } else {
            getLog().info(line);
          }
        }
        return tests.waitFor();
      } finally {
        tests.destroy();
      }
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot run the tests of jobs: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("The tests of jobs were interrupted", e);
    }
  }
}
