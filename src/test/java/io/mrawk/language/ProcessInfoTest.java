package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What PROCINFO holds. */
class ProcessInfoTest {
  static Stream<Case> entries() {
    return Stream.of(
        awk(
                "the user's ids are those that commands have",
                """
                function same(name, option,  id) {
                  ("id " option) | getline id
                  return typeof(PROCINFO[name]) == "number" && PROCINFO[name] == id
                }
                BEGIN { print same("uid", "-ru"), same("euid", "-u"), same("gid", "-rg"), same("egid", "-g") }
                """)
            .prints("1 1 1 1\n"),
        awk(
                "the groups are too",
                """
                BEGIN {
                  known[PROCINFO["gid"]]
                  for (i = 1; ("group" i) in PROCINFO; i++) known[PROCINFO["group" i]]
                  "id -G" | getline
                  for (i = 1; i <= NF; i++) found += $i in known
                  print (found == NF), (length(known) == NF)
                }
                """)
            .prints("1 1\n"),
        awk(
                "the process's ids are the system's",
                """
                BEGIN {
                  "cat /proc/$PPID/stat" | getline
                  print (PROCINFO["pid"] == $1), (PROCINFO["ppid"] == $4), (PROCINFO["pgrpid"] == $5)
                }
                """)
            .prints("1 1 1\n"),
        awk(
                "argv has the options too",
                "BEGIN { for (i = 1; i < 4; i++) print PROCINFO[\"argv\"][i], typeof(PROCINFO[\"argv\"][i]) }")
            .options("-F", "7", "-vx=1")
            .prints("-F string\n7 string\n-vx=1 string\n"),
        awk(
                "versions and limits",
                """
                BEGIN {
                  print PROCINFO["api_major"], ("api_minor" in PROCINFO), PROCINFO["prec_min"]
                  print (PROCINFO["prec_max"] > 1e9), (PROCINFO["mpfr_version"] ~ /^GNU MPFR [0-9]/)
                  print (PROCINFO["gmp_version"] ~ /^GNU MP [0-9]/)
                }
                """)
            .prints("3 1 1\n1 1\n1\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("entries")
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
