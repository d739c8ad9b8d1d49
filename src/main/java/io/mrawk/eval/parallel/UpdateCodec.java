package io.mrawk.eval.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.syntax.Relation;
import io.mrawk.text.Language;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the entries of a log with their keys spelt out, and reads them into another. */
final class UpdateCodec {
  private static final int ADD = 0;
  private static final int TOUCH = 1;
  private static final int STORE = 2;
  private static final int APPEND = 3;
  private static final int CONTEND = 4;

  private final UpdateLog log = new UpdateLog();
  private final Map<Integer, ResultTable> roots = new HashMap<>();
  private final Language language;

  /** The id within the table that {@link #readPlace} has just returned. */
  private int id;

  UpdateCodec(Language language) {
    this.language = language;
  }

  /** The entries that have been read. */
  UpdateLog log() {
    return log;
  }

  static void write(UpdateLog log, int entry, DataOutput out) throws IOException {
    writePlace(log.tables.byNumber()[log.tableNumber(entry)], log.id(entry), 0, out);
    Update update = log.update(entry);
    if (update == null) {
      out.writeByte(ADD);
      ValueCodec.writeNumber(log.amounts[entry], out);
    } else if (update instanceof Update.Store store) {
      out.writeByte(STORE);
      ValueCodec.write(store.value(), out);
    } else if (update instanceof Update.Append append) {
      out.writeByte(APPEND);
      ValueCodec.writeText(append.rest(), out);
      out.writeUTF(append.unset().name());
      ValueCodec.write(append.first(), out);
      out.writeBoolean(append.firstAppends());
    } else if (update instanceof Update.Contend contend) {
      out.writeByte(CONTEND);
      writeContend(contend, out);
    } else {
      out.writeByte(TOUCH);
    }
  }

  private static void writeContend(Update.Contend update, DataOutput out) throws IOException {
    out.writeUTF(update.contest().relation().name());
    out.writeBoolean(update.contest().negated());
    out.writeUTF(update.contest().unset().name());
    out.writeBoolean(update.contest().alwaysAssigns());
    ValueCodec.write(update.candidate(), out);
    out.writeBoolean(update.forced());
    for (Update.Companion each = update.companions(); each != null; each = each.next()) {
      out.writeBoolean(true);
      writePlace(each.table(), each.id(), 0, out);
      ValueCodec.write(each.value(), out);
    }
    out.writeBoolean(false);
  }

  /** The slot, how many keys there are, and the keys from the outermost in. */
  private static void writePlace(ResultTable table, int id, int keysAfter, DataOutput out)
      throws IOException {
    if (table.parent != null) {
      writePlace(table.parent, table.idInParent, keysAfter + 1, out);
    } else {
      out.writeInt(table.slot);
      out.writeShort(table.isScalar ? 0 : keysAfter + 1);
    }
    if (!table.isScalar) {
      ValueCodec.writeText(table.key(id), out);
    }
  }

  /** Reads one entry. */
  void read(DataInput in) throws IOException {
    ResultTable table = readPlace(in);
    int place = id;
    int kind = in.readByte();
    if (kind == ADD) {
      log.add(table, place, in.readDouble());
      return;
    }
    log.add(
        table,
        place,
        switch (kind) {
          case STORE -> new Update.Store(ValueCodec.read(in, language));
          case APPEND ->
              new Update.Append(
                  ValueCodec.readText(in),
                  Feed.Unset.valueOf(in.readUTF()),
                  ValueCodec.read(in, language),
                  in.readBoolean());
          case CONTEND ->
              new Update.Contend(
                  readContest(in),
                  ValueCodec.read(in, language),
                  in.readBoolean(),
                  readCompanions(in));
          default -> Update.TOUCH;
        });
  }

  private static Feed.Contest readContest(DataInput in) throws IOException {
    return new Feed.Contest(
        Relation.valueOf(in.readUTF()),
        in.readBoolean(),
        Feed.Unset.valueOf(in.readUTF()),
        in.readBoolean());
  }

  private Update.@Nullable Companion readCompanions(DataInput in) throws IOException {
    return in.readBoolean()
        ? new Update.Companion(readPlace(in), id, ValueCodec.read(in, language), readCompanions(in))
        : null;
  }

  private ResultTable readPlace(DataInput in) throws IOException {
    int slot = in.readInt();
    int depth = in.readShort();
    ResultTable table =
        roots.computeIfAbsent(slot, unused -> log.tables.add(slot, depth == 0, null, 0));
    id = 0;
    for (int level = 0; level < depth; level++) {
      table = level == 0 ? table : table.child(id);
      id = table.idAt(table.ids.cellOfTyped(ValueCodec.readText(in), language));
    }
    return table;
  }
}
