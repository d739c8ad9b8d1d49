package io.mrawk.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mrawk.Awk;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.RunException;
import io.mrawk.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script sees of Parquet files, and of the folders that a table's files lie in. */
class ParquetTest {
  private static final String SUMS =
      "{ ids += $\"id\"; halves += $\"half\"; evens += $\"even\"; n[$\"city\"]++; last += $\"list.3\" }"
          + " END { print NR, ids, halves, evens, n[\"c1\"], last }";

  @TempDir private Path directory;

  private Path file(String name) throws IOException {
    return ParquetFiles.copy(name, directory.resolve(name + ".parquet"));
  }

  private AwkRun run(String script, String... files) throws IOException {
    AwkRun run = Scripts.trusted(script, directory);
    for (String name : files) {
      run.input(file(name));
    }
    return run;
  }

  private String output(String script, String... files) throws IOException {
    return Scripts.output(run(script, files));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long    | 1234567890123456789                  | -9223372036854775808                 | number
          int     | 7                                    | -2147483648                          | number
          uint    | 7                                    | 4294967295                           | number
          ulong   | 7                                    | 18446744073709551615                 | number
          price   | 12.50                                | -0.05                                | number
          wide    | 12345678901234567890123.400          | -1.000                               | number
          float   | 0.1                                  | 3e+20                                | number
          double  | 0.30000000000000004                  | 2e-07                                | number
          odd     | 12345678                             | -inf                                 | number
          flag    | true                                 | false                                | boolean
          text    | 007                                  | ''                                   | string
          day     | 2026-03-01                           | 1969-12-31                           | string
          time    | 10:20:30                             | 23:59:59.25                          | string
          local   | 2026-03-01T10:20:30                  | 1969-12-31T23:59:59.25               | string
          instant | 2026-03-01T10:20:30Z                 | 1969-12-31T23:59:59.25Z              | string
          uuid    | 00000000-0000-0000-0000-0000000000ff | 80000000-0000-0000-0000-000000000000 | string
          """)
  void valuesKeepTheirForm(String column, String first, String second, String type)
      throws IOException {
    AwkRun run = run("{ x = $c; print $c, x, json_type(c) }", "types").variable("c", column);

    assertThat(Scripts.output(run).lines())
        .containsExactly(
            first + " " + first + " " + type, second + " " + second + " " + type, "  null");
  }

  @Test
  void aNumberIsWhatItsTextSays() throws IOException {
    String script =
        """
        NR == 1 { print $"price" * 2, $"float" == 0.1, ($"price" > 9), $"flag" + 1, $"text" == 7, $"long" == id }
        NR == 2 { print $"wide" - 1, $"uint" + 1, $"ulong" / 2^64, ($"price" < 0), !$"flag" }
        NR == 3 { print $"price" + 1, $"price" == 0 }
        BEGIN { split("1234567890123456788", near); id = near[1] }""";

    assertThat(output(script, "types")).isEqualTo("25 1 1 2 0 0\n-2 4294967296 1 1 1\n1 0\n");
  }

  @Test
  void readsHivesTimestamps() throws IOException {
    assertThat(output("1", "int96")).isEqualTo("2026-03-01T10:20:30\n1969-12-31T23:59:59.25\n\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows", "rows-snappy", "rows-lz4", "rows-zstd-delta", "rows-gzip-split"})
  void eachCodecAndEncodingGivesTheSameRows(String name) throws IOException {
    assertThat(output(SUMS, name)).isEqualTo("1500 1124250 2096 750 500 750\n");
    assertThat(output("NR == 2 || NR == 1400", name))
        .isEqualTo("1 c1 0.5 false [0]\n1399 c1 3.5 false [0,1,2]\n");
  }

  @Test
  void nestedValuesAreJsonAndHavePaths() throws IOException {
    assertThat(output("1", "nested"))
        .isEqualTo(
            """
            {"ref":"a\\"b","n":2,"links":[{"to":"x"},null]} [[1,2],[],null] {"1":"one","2":null}
            {"ref":null,"n":3,"links":[]} [] {}
            \s\s
            """);
    String paths =
        """
        { print $"page.ref", $"page.n" + 1, $"page.links.1.to", $("grid.1." NR), $".grid[0][1]", $"counts.1",
            json_type("page.links"), has_column("grid.2"), length($"page") }""";
    assertThat(output(paths, "nested"))
        .isEqualTo("a\"b 3 x 1 2 one array 1 46\n 4     array 0 29\n 1     null 0 0\n");
    assertThat(Scripts.failure(run("{ $\"page.n\" = 1 }", "nested")))
        .hasMessageContaining("lies within a column");
  }

  @Test
  void aRowIsARecordLikeAnyOther() throws IOException {
    assertThat(output("{ $\"twice\" = 2 * $\"ID\"; print; NF = 1 } END { print NF, $0 }", "old"))
        .isEqualTo("1 a 2\n2 b 4\n1 2\n");
    assertThat(output("{ getline line; print $2, line }", "old")).isEqualTo("a 2 b\n");
    assertThat(
            output(
                "function f() { return $\"page.n\" } NR == 2 { nextfile } END { print f() }",
                "nested"))
        .isEqualTo("3\n");
    assertThat(
            output(
                "BEGIN { while ((getline < \"old.parquet\") > 0) n++; close(\"old.parquet\"); print n, $\"name\" }",
                "old"))
        .isEqualTo("2 b\n");
  }

  @Test
  void aColumnThatOnlyAnotherFileHasIsNull() throws IOException {
    assertThat(output("{ print $\"id\", $\"extra\", json_type(\"extra\") }", "old", "new"))
        .isEqualTo("1  missing\n2  missing\n3 x string\n");
    assertThat(Scripts.output(run("1", "old", "new").csvOutput().printHeader()))
        .isEqualTo("id,name,extra\n1,a,\n2,b,\n3,c,x\n");
    assertThat(Scripts.output(run("1", "empty").printHeader())).isEqualTo("id\n");
    assertThat(Scripts.failure(run("{ print $\"extar\" }", "old", "new")))
        .hasMessageContaining("no column is named \"extar\"");
  }

  @Test
  void foldersAreColumnsOfParquetByNumberToo() throws IOException {
    ParquetFiles.copy("old", directory.resolve("t/dt=10%3A20/n=7/000000_0"));
    ParquetFiles.copy("new", directory.resolve("t/dt=__HIVE_DEFAULT_PARTITION__/id=9/a"));
    AwkRun run = run("{ print $0, json_type(\"dt\"), $\"n\" + 1 }").recursive();

    assertThat(Scripts.output(run.input(directory.resolve("t"))))
        .isEqualTo("1 a 10:20 7 string 8\n2 b 10:20 7 string 8\nc 3 x  null 1\n");
  }

  @Test
  void foldersAreColumnsOfTextByNameOnly() throws IOException {
    Path folder = Files.createDirectories(directory.resolve("year=2026"));
    Path csv = Files.writeString(folder.resolve("a.csv"), "id\n1\n");
    Path json = Files.writeString(folder.resolve("a.json"), "{}\n{\"year\":1}\n");
    String named = "{ print $0, $\"year\" + 1 }";

    assertThat(Scripts.output(run(named).csv().header().input(csv))).isEqualTo("1 2027\n");
    assertThat(Scripts.output(run(named).csv().input(csv))).isEqualTo("id 2027\n1 2027\n");
    assertThat(Scripts.output(run(named).jsonLines().input(json)))
        .isEqualTo("{} 2027\n{\"year\":1} 2\n");
    assertThat(Scripts.output(run("{ $\"year\" += 1; print $0, $\"year\" }").header().input(csv)))
        .isEqualTo("1 2027 2027\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SUMS,
        "$1 % 7 == 0 { print NR, $0, $\"list.2\" }",
        "{ if ($\"half\" > most) print most = $\"half\", $\"extra\" } { n += $1 } END { print n, $0, $\"list.1\" }",
        "!seen[$2 $\"half\"]++",
      })
  void threadsGiveWhatOneThreadDoes(String script) throws IOException {
    String alone = Scripts.output(run(script, "rows-snappy", "new", "rows").threads(1));
    System.setProperty("mrawk.chunk.bytes", "2000");
    try {
      assertThat(Scripts.output(run(script, "rows-snappy", "new", "rows").threads(3)))
          .isEqualTo(alone);
    } finally {
      System.clearProperty("mrawk.chunk.bytes");
    }
  }

  @Test
  void onlyTheColumnsInUseAreDecoded() throws IOException {
    assertThat(output("{ n += $\"id\" } END { print n }", "brotli")).isEqualTo("1\n");
    assertThat(Scripts.failure(run("{ print $\"name\" }", "brotli")))
        .hasMessageContainingAll("brotli.parquet", "\"name\"", "BROTLI");
  }

  private String failureOn(byte[] bytes) throws IOException {
    Path file = Files.write(directory.resolve("bad.parquet"), bytes);
    return Scripts.failure(run("1").allowBadRecords(9999, bad -> {}).input(file)).getMessage();
  }

  @Test
  void aBadFileIsNamed() throws IOException {
    byte[] whole = ParquetFiles.bytes("rows");
    assertThat(failureOn(Arrays.copyOf(whole, 9000))).contains("bad.parquet", "cut short");
    assertThat(failureOn(Arrays.copyOf(whole, 3))).contains("bad.parquet", "cut short");
    whole[100] ^= 1;
    assertThat(failureOn(whole)).contains("bad.parquet", "checksum");
    whole[0] = 'X';
    assertThat(failureOn(whole)).contains("bad.parquet", "does not start as");
    whole[whole.length - 1] = 'E';
    assertThat(failureOn(whole)).contains("bad.parquet", "encrypted");
  }

  /** Without a checksum, damage may go unnoticed. It must never show as a failure of mrawk's. */
  @ParameterizedTest
  @ValueSource(strings = {"types", "nested", "rows-zstd-delta"})
  void anyDamageGivesRowsOrAnErrorWithTheFilesName(String name) throws IOException {
    byte[] whole = ParquetFiles.bytes(name);
    AwkProgram program = Awk.compile(Source.of("test.awk", "1"));
    Random random = new Random(1);
    int failures = 0;
    for (int trial = 0; trial < 300; trial++) {
      byte[] bytes = whole.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        program
            .newRun()
            .maxMemory(16 << 20)
            .input(Files.write(directory.resolve("bad.parquet"), bytes))
            .execute();
      } catch (RunException e) {
        assertThat(e).hasMessageContaining("cannot read").hasMessageContaining("bad.parquet");
        failures++;
      }
    }
    assertThat(failures).isGreaterThan(30);
  }

  @Test
  void aDeclaredSizeCountsAgainstTheLimitOnMemory() throws IOException {
    byte[] bytes = ParquetFiles.bytes("old");
    // The first page's header is given the unpacked size 2^30, in the place of its next fields.
    byte[] header = {
      0x15, 4, 0x15, -128, -128, -128, -128, 8, 0x15, 2, 0x4C, 0x15, 2, 0x15, 0, 0, 0
    };
    System.arraycopy(header, 0, bytes, 4, header.length);
    Path file = Files.write(directory.resolve("bad.parquet"), bytes);

    assertThat(Scripts.failure(run("1").maxMemory(4 << 20).input(file)))
        .hasMessageContainingAll("bad.parquet", "maxMemory");
  }

  @Test
  void aLowerCountOfRowsIsDamage() throws IOException {
    // The built jar has the library that edits the footer only under another name.
    assumeTrue(ParquetTest.class.getResource("/org/apache/parquet/format/Util.class") != null);
    byte[] whole = ParquetFiles.bytes("old");
    int length = ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).getInt(whole.length - 8);
    int start = whole.length - 8 - length;
    for (int rows = 0; rows < 2; rows++) {
      FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(whole, start, length));
      footer.row_groups.get(0).num_rows = rows;
      ByteArrayOutputStream changed = new ByteArrayOutputStream();
      changed.write(whole, 0, start);
      Util.writeFileMetaData(footer, changed);
      changed.write(
          ByteBuffer.allocate(4)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(changed.size() - start)
              .array());
      changed.write(whole, 0, 4);
      assertThat(failureOn(changed.toByteArray())).contains("bad.parquet", "counts of rows");
    }
  }

  @Test
  void aPrintedHeaderNamesPathsAndFolders() throws IOException {
    AwkRun paths =
        run("NR == 1 { print $\"page.n\", $path }", "nested").variable("path", "grid.1.2");
    assertThat(Scripts.output(paths.printHeader())).isEqualTo("page.n grid.1.2\n2 2\n");
    Path folder = Files.createDirectories(directory.resolve("year=2026"));
    AwkRun csv = run("{ print $\"year\", $1 }").csv().printHeader();
    assertThat(Scripts.output(csv.input(Files.writeString(folder.resolve("a.csv"), "id\n1\n"))))
        .isEqualTo("year id\n2026 1\n");
  }

  @Test
  void aJoinDoesNotPrintTheColumnsOfItsOtherTable() throws IOException {
    AwkRun run = run("NR == FNR { ids[$\"page.n\"]; next } $\"id\" in ids", "nested", "old", "new");
    assertThat(Scripts.output(run.csvOutput().printHeader()))
        .isEqualTo("id,name,extra\n2,b,\n3,c,x\n");
  }

  @Test
  void jsonTypeKnowsNumberedColumnsAndFolders() throws IOException {
    assertThat(output("NR != 2 { print json_type(1), json_type(2), json_type(NF + 1) }", "nested"))
        .isEqualTo("object array missing\nnull null missing\n");
    Path folder = Files.createDirectories(directory.resolve("a=__HIVE_DEFAULT_PARTITION__/b="));
    Path file = Files.writeString(folder.resolve("rows"), "{}\n{\"a\":1}\n");
    String types = "{ print json_type(\"a\"), json_type(\"b\") }";
    assertThat(Scripts.output(run(types).jsonLines().input(file)))
        .isEqualTo("null string\nnumber string\n");
    assertThat(Scripts.output(run(types).header().input(file))).isEqualTo("null string\n");
  }

  @Test
  void aFileIsNotEditedInPlace() throws IOException {
    assertThat(Scripts.failure(run("@include \"inplace\"\n1", "old")))
        .hasMessageContaining("does not write Parquet");
    assertThat(directory.resolve("old.parquet")).hasBinaryContent(ParquetFiles.bytes("old"));
  }
}
