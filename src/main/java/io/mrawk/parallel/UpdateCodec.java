package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.syntax.Relation;
import io.mrawk.text.Str;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes compact updates as bytes, and reads them into a log. */
final class UpdateCodec {
  private static final int ADD = 0;
  private static final int TOUCH = 1;
  private static final int STORE = 2;
  private static final int APPEND = 3;
  private static final int CONTEND = 4;

  private UpdateCodec() {}

  static void write(CompactUpdates.Entry entry, DataOutput out) throws IOException {
    out.writeInt(entry.slot);
    out.writeShort(entry.keys.size());
    for (Str key : entry.keys) {
      ValueCodec.writeText(key, out);
    }
    Update update = entry.update;
    if (update == null) {
      out.writeByte(ADD);
      ValueCodec.writeNumber(entry.amount, out);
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
      out.writeInt(each.slot());
      ValueCodec.write(each.value(), out);
      out.writeBoolean(each.hasFailed());
    }
    out.writeBoolean(false);
  }

  /** Reads one entry. */
  static void read(DataInput in, UpdateLog log) throws IOException {
    int slot = in.readInt();
    for (int left = in.readShort(); left > 0; left--) {
      log.keys.add(ValueCodec.readText(in));
      if (left > 1) {
        log.add(slot, Update.Visit.ENTER);
      }
    }
    int kind = in.readByte();
    if (kind == ADD) {
      log.add(slot, in.readDouble());
      return;
    }
    log.add(
        slot,
        switch (kind) {
          case STORE -> new Update.Store(ValueCodec.read(in));
          case APPEND ->
              new Update.Append(
                  ValueCodec.readText(in),
                  Feed.Unset.valueOf(in.readUTF()),
                  ValueCodec.read(in),
                  in.readBoolean());
          case CONTEND ->
              new Update.Contend(
                  readContest(in), ValueCodec.read(in), in.readBoolean(), readCompanions(in));
          default -> Update.Visit.TOUCH;
        });
  }

  private static Feed.Contest readContest(DataInput in) throws IOException {
    return new Feed.Contest(
        Relation.valueOf(in.readUTF()),
        in.readBoolean(),
        Feed.Unset.valueOf(in.readUTF()),
        in.readBoolean());
  }

  private static Update.@Nullable Companion readCompanions(DataInput in) throws IOException {
    return in.readBoolean()
        ? new Update.Companion(
            in.readInt(), ValueCodec.read(in), in.readBoolean(), readCompanions(in))
        : null;
  }
}
