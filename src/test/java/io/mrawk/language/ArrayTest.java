package io.mrawk.language;

import static io.mrawk.language.Case.awk;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Arrays, their order and their sorting. */
class ArrayTest {
  static Stream<Case> elements() {
    return Stream.of(
        awk(
                "reading makes an element, and in does not",
                "BEGIN { print (1 in a); x = a[1]; print (1 in a), length(a) }")
            .prints("0\n1 1\n"),
        awk(
                "a number and its digits are one key",
                """
            BEGIN { a[1] = "x"; a[-7] = "y"; print a["1"], a["-7"], ("01" in a), ("-0" in a) }
            """)
            .prints("x y 0 0\n"),
        awk(
                "huge whole numbers agree with their digits",
                """
            BEGIN { a[1e17]; a[1e18]; print ("100000000000000000" in a), ("1000000000000000000" in a) }
            """)
            .prints("1 1\n"),
        awk(
                "a repeated subscript finds its own element, whatever has happened since",
                """
            BEGIN {
              n = split("a 7 a_key_of_over_fifteen_bytes a_key_of_over_fifteen_BYTES b", keys)
              for (i = 1; i <= n; i++) { k = keys[i]; x[k] = i; y[k] = -i; z[keys[n + 1 - i]] = i }
              for (i = 1; i <= n; i++) {
                k = keys[i]; sum = x[k] y[k] z[k]; delete y[k]; had = k in y
                k = keys[i % n + 1]; printf "%s %d %d|", sum, had, x[k]
              }
            }
            """)
            .prints("1-15 0 2|2-24 0 3|3-33 0 4|4-42 0 5|5-51 0 1|"),
        awk(
                "subscripts join with SUBSEP",
                """
            BEGIN { a[1, 2]; SUBSEP = ":"; a[1, 2]; print ((1, 2) in a), ("1:2" in a), length(a) }
            """)
            .prints("1 1 2\n"),
        awk(
                "delete removes one element or all",
                """
            BEGIN { a[1]; a[2]; a["x"]; delete a[2]; print length(a); delete a; print length(a) }
            """)
            .prints("2\n0\n"),
        awk(
                "a deleted element comes back empty",
                """
            BEGIN { a["k"] = a[1] = 5; delete a["k"]; delete a[1]; print ++a["k"], ++a[1] }
            """)
            .prints("1 1\n"),
        awk(
                "an array serves as a queue",
                """
            BEGIN {
              for (i = 0; i < 9999; i++) { q[i] = i; if (i >= 3) { s += q[i - 3]; delete q[i - 3] } }
              print s, length(q)
            }
            """)
            .prints("49955010 3\n"));
  }

  static Stream<Case> types() {
    return Stream.of(
        awk("a scalar is not an array", "BEGIN { x = 1; x[1] = 1 }").fails("'x' is a scalar"),
        awk("an array is not a scalar", "function f(p) { p = 1 } BEGIN { a[1]; f(a) }")
            .fails("'p' is an array"),
        awk(
                "arrays nest",
                """
            BEGIN { a[1][2] = 3; split("x y", a[2]); print a[1][2], a[2][2], length(a), isarray(a[1]) }
            """)
            .prints("3 y 2 1\n"),
        awk(
                "an element that was only read may become an array",
                "BEGIN { if (!a[1]) a[1][2] = 3; print a[1][2] }")
            .prints("3\n"),
        awk(
                "an element passed to a function may too",
                "function f(p) { p[\"k\"] = 1 } BEGIN { f(a[1]); print a[1][\"k\"] }")
            .prints("1\n"));
  }

  static Stream<Case> order() {
    return Stream.of(
        awk(
                "integer keys come in ascending order",
                "BEGIN { a[900000]; a[5]; a[-1]; a[70]; for (k in a) print k }")
            .prints("-1\n5\n70\n900000\n")
            .unlikeGawk(),
        awk(
                "other keys come in the order of their arrival",
                """
            BEGIN { a["z"]; a[5]; a["a long key, beyond two words"]; a["b"]; for (k in a) print k }
            """)
            .prints("z\n5\na long key, beyond two words\nb\n")
            .unlikeGawk(),
        awk(
                "a loop sees the keys from when it began",
                "BEGIN { split(\"a b c\", a); for (k in a) { delete a; a[k \"x\"]; print k } }")
            .prints("1\n2\n3\n"),
        awk(
                "a loop keeps its keys of text while the array is emptied and filled again",
                """
            BEGIN {
              a["x"]; a["y"]; a["z"]
              for (k in a) { delete a; a[1]; a[k k]; split("", a); a["q"]; seen[k]++ }
              print seen["x"], seen["y"], seen["z"], length(seen), length(a)
              delete a; a[2]; a[1]; for (k in a) print k
            }
            """)
            .prints("1 1 1 3 1\n1\n2\n"),
        awk(
                "loops over arrays nest",
                "BEGIN { split(\"a b\", a); for (i in a) for (j in a) print i j }")
            .prints("11\n12\n21\n22\n"),
        awk(
                "sorted_in orders by index",
                """
            BEGIN {
              a[10]; a[9]; a["x"]
              PROCINFO["sorted_in"] = "@ind_str_asc"; for (k in a) printf "%s ", k
              PROCINFO["sorted_in"] = "@ind_num_desc"; for (k in a) printf "%s ", k
            }
            """)
            .prints("10 9 x 10 9 x "),
        awk(
                "sorted_in orders by value",
                """
            BEGIN {
              a["p"] = 10; a["q"] = 9; a["r"] = "1z"
              split("str_asc num_asc type_desc", how)
              for (i = 1; i <= 3; i++) { PROCINFO["sorted_in"] = "@val_" how[i]; for (k in a) printf k; print "" }
            }
            """)
            .prints("prq\nrqp\nrpq\n"),
        awk("-t orders by key", "BEGIN { a[\"b\"]; a[\"a\"]; for (k in a) print k }")
            .options("-t")
            .prints("a\nb\n")
            .unlikeGawk());
  }

  static Stream<Case> sorting() {
    return Stream.of(
        awk(
                "asort puts numbers before strings",
                "BEGIN { split(\"b 10 9 a\", a); print asort(a), a[1], a[2], a[3], a[4] }")
            .prints("4 9 10 a b\n"),
        awk(
                "asorti leaves its source alone",
                "BEGIN { a[\"y\"] = 1; a[\"x\"] = 2; asorti(a, b); print b[1], b[2], a[\"x\"] }")
            .prints("x y 2\n"),
        awk(
                "a function may give the order",
                """
            function down(i, v, j, w) { return w - v } BEGIN { split("1 3 2", a); asort(a, b, "down"); print b[1] b[2] b[3] }
            """)
            .prints("321\n"),
        awk(
                "a function that contradicts itself loses nothing",
                """
            function any(i, v, j, w) { return ++n % 3 - 1 } BEGIN { while (i++ < 200) a[i]; print asort(a, b, "any") }
            """)
            .prints("200\n")
            .unlikeGawk(),
        awk(
                "a sorted copy has its own subarrays",
                "BEGIN { a[1][1] = \"x\"; asort(a, b); b[1][1] = \"y\"; print a[1][1] }")
            .prints("x\n"),
        awk("an unknown order is named", "BEGIN { a[1]; asort(a, b, \"@sideways\") }")
            .fails("\"@sideways\" is neither"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"elements", "types", "order", "sorting"})
  void holds(Case example, @TempDir Path scratch) throws Exception {
    example.verify(scratch);
  }
}
