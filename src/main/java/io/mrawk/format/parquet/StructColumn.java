package io.mrawk.format.parquet;

import io.mrawk.format.json.JsonWriter;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.util.List;

/** A struct, which reads as a JSON object. */
final class StructColumn extends Column.Stored {
  final List<Str> names;
  final List<Column.Stored> members;
  private final JsonWriter own;

  StructColumn(int definition, List<Str> names, List<Column.Stored> members, Control control) {
    super(definition);
    this.names = names;
    this.members = members;
    own = new JsonWriter(new ByteBuilder(), control);
    for (Column.Stored member : members) {
      leaves.addAll(member.leaves);
    }
  }

  @Override
  long levelIn(long row) {
    return members.get(0).levelIn(row);
  }

  @Override
  Str text(long row) {
    if (levelIn(row) < definition) {
      return JsonStr.NULL;
    }
    own.out().setLength(0);
    for (int i = 0; i < members.size(); i++) {
      writeName(i, own);
      own.write(members.get(i).text(row), 0);
    }
    own.out().append('}');
    Str text = own.out().take(0);
    return new JsonStr(text.bytes, text.start, text.end);
  }

  @Override
  void writePresent(JsonWriter json) {
    for (int i = 0; i < members.size(); i++) {
      writeName(i, json);
      members.get(i).writeNext(json);
    }
    json.out().append('}');
  }

  private void writeName(int member, JsonWriter json) {
    json.out().append(member == 0 ? '{' : ',');
    json.write(names.get(member), 0);
    json.out().append(':');
  }
}
