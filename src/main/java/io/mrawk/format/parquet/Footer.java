package io.mrawk.format.parquet;

import io.mrawk.format.SeekableFile;
import io.mrawk.jvm.Words;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** What the end of a file says of its columns and row groups. Threads share one. */
final class Footer {
  private static final int MARK_BYTES = 4;

  /** A file ends with the length of its footer, and then its mark. */
  private static final int TAIL_BYTES = Integer.BYTES + MARK_BYTES;

  final SeekableFile file;
  final String name;
  final long size;
  final List<SchemaElement> schema;

  /** The row groups that have rows. */
  final List<RowGroup> groups = new ArrayList<>();

  /** The first row of each group, and last the number of rows. */
  final long[] firstRows;

  Footer(SeekableFile file, String name) throws IOException {
    this.file = file;
    this.name = name;
    size = file.size();
    FileMetaData metadata = read();
    schema = metadata.schema;
    boolean columnsAgree = true;
    for (RowGroup group : metadata.row_groups) {
      columnsAgree &= hasColumnOfItsLength(group);
      if (group.num_rows != 0) {
        groups.add(group);
      }
    }
    firstRows = new long[groups.size() + 1];
    for (int i = 0; i < groups.size(); i++) {
      RowGroup group = groups.get(i);
      firstRows[i + 1] = firstRows[i] + group.num_rows;
      // No column may be read at all, so the count of rows is held to a column's count of values.
      Damage.require(
          firstRows[i + 1] > firstRows[i]
              && group.num_rows <= group.columns.get(0).meta_data.num_values,
          "its counts of rows and values disagree");
    }
    // Too low a count would lose rows. Some writers get the total wrong, and a list has more values
    // than rows, so it is enough that one of the two confirms the groups' counts.
    Damage.require(
        columnsAgree || metadata.num_rows == firstRows[groups.size()],
        "its counts of rows and values disagree");
  }

  private static boolean hasColumnOfItsLength(RowGroup group) {
    for (ColumnChunk column : group.columns) {
      if (column.meta_data != null && column.meta_data.num_values == group.num_rows) {
        return true;
      }
    }
    return false;
  }

  private FileMetaData read() {
    FileWindow window = new FileWindow(file, size);
    String lastMark = size < MARK_BYTES + TAIL_BYTES ? "" : markAt(size - MARK_BYTES, window);
    if (lastMark.equals("PARE")) {
      throw encrypted();
    }
    if (!lastMark.equals("PAR1")) {
      throw new UnsupportedOperationException(
          "it is cut short or damaged, as it does not end as a Parquet file does");
    }
    window.position = size - TAIL_BYTES;
    int at = window.take(Integer.BYTES);
    int length = (int) Words.get(window.bytes, at);
    Damage.require(markAt(0, window).equals("PAR1"), "it does not start as a Parquet file does");
    window.position = size - TAIL_BYTES - length;
    // One read serves all of the footer.
    window.take(length);
    window.position -= length;
    FileMetaData metadata = window.read(new FileMetaData());
    if (metadata.isSetEncryption_algorithm()) {
      throw encrypted();
    }
    return metadata;
  }

  private static String markAt(long offset, FileWindow window) {
    window.position = offset;
    int at = window.take(MARK_BYTES);
    return new String(window.bytes, at, MARK_BYTES, StandardCharsets.ISO_8859_1);
  }

  private static RuntimeException encrypted() {
    return new UnsupportedOperationException("it is encrypted Parquet, which mrawk cannot decrypt");
  }

  /** The group that holds a row. */
  int groupOf(long row) {
    int found = Arrays.binarySearch(firstRows, row);
    return found >= 0 ? found : -found - 2;
  }

  /** Where a group's first page lies, kept within the file. */
  long offsetOf(int group) {
    return Math.max(0, Math.min(firstPageOf(groups.get(group).columns.get(0).meta_data), size - 1));
  }

  /** Some writers give a dictionary the offset 0 to say that there is none. */
  static long firstPageOf(ColumnMetaData chunk) {
    return chunk.dictionary_page_offset > 0
        ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
        : chunk.data_page_offset;
  }

  /**
   * The first row of the first group whose middle lies at an offset or later. Writers align groups
   * with blocks only roughly, so the middle shows best which split holds most of a group.
   */
  long firstRowFrom(long offset) {
    int group = 0;
    while (group < groups.size()
        && (offsetOf(group) + (group + 1 < groups.size() ? offsetOf(group + 1) : size)) / 2
            < offset) {
      group++;
    }
    return firstRows[group];
  }
}
