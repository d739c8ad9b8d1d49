package io.mrawk.host;

import io.mrawk.row.PrintedRow;
import java.io.IOException;
import java.util.List;

/** Takes what {@code print} prints as rows, so that it need not parse them. */
public interface RowSink {
  /** The list is valid only during the call. */
  void rows(List<PrintedRow> rows) throws IOException;
}
