package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.hadoop.jobtest.TestCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/recipes.md from top to bottom in one directory. A block is a command, or else the
 * line before it says whether it is a file to write or a result to expect.
 */
class RecipesPageTest {
  private static final Pattern BLOCK = Pattern.compile("([^\n]*)\n\n```(\\w+)\n((?s:.*?))```");
  private static final Pattern FILE = Pattern.compile("`(\\S+)`( then holds)?:");
  private static final Pattern JOB = Pattern.compile("mrawk stream (.*) -output (\\S+)(.*)");

  @TempDir private Path directory;

  @Test
  void theRecipesGiveWhatThePageSays() throws IOException {
    String page = Files.readString(Path.of("docs/recipes.md"));
    List<MatchResult> blocks = BLOCK.matcher(page).results().toList();
    assertThat(blocks).isNotEmpty().hasSize(page.split("```\\w", -1).length - 1);
    LocalJobs jobs = new LocalJobs(directory);
    String printed = "";
    for (MatchResult block : blocks) {
      String text = block.group(3).replace("^A", "\001");
      Matcher file = FILE.matcher(block.group(1));
      if (block.group(2).equals("sh")) {
        for (String command : text.replace("\\\n", "").split("&&\n", -1)) {
          printed = run(jobs, command.strip());
        }
      } else if (!file.matches()) {
        assertThat(block.group(1)).isEqualTo("It prints:");
        assertThat(printed).isEqualTo(text);
      } else if (file.group(2) == null) {
        jobs.file(file.group(1), text);
      } else {
        assertThat(read(file.group(1))).as(file.group(1)).isEqualTo(text);
      }
    }
  }

  /** The text of the files that a glob names, with the directory shortened as on the page. */
  private String read(String glob) throws IOException {
    Path path = directory.resolve(glob);
    SortedSet<Path> files = new TreeSet<>();
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(path.getParent(), path.getFileName().toString())) {
      found.forEach(files::add);
    }
    StringBuilder text = new StringBuilder();
    for (Path file : files) {
      text.append(Files.readString(file));
    }
    return text.toString().replace(directory.toString(), "/...");
  }

  private String run(LocalJobs jobs, String command) throws IOException {
    Matcher job = JOB.matcher(command);
    if (!job.matches()) {
      assertThat(command).startsWith("mrawk test ");
      return runTests(command.substring("mrawk test ".length()));
    }
    JobResult result = jobs.run(job.group(1) + job.group(3));
    assertThat(result.status()).as(result.log()).isZero();
    assertThat(result.log()).doesNotContain("warning:", "[AWK", "forks");
    Files.move(result.output(), directory.resolve(job.group(2)));
    return result.log();
  }

  private String runTests(String folder) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream terminal = System.out;
    try {
      System.setOut(new PrintStream(printed, true, UTF_8));
      int status = new TestCommand().applyAsInt(List.of(directory.resolve(folder).toString()));
      assertThat(status).as(printed.toString(UTF_8)).isZero();
    } finally {
      System.setOut(terminal);
    }
    return printed.toString(UTF_8);
  }
}
