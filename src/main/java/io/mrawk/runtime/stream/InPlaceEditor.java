package io.mrawk.runtime.stream;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends what a script and its commands print to one {@link InPlaceEdit} after another. */
public final class InPlaceEditor {
  private final Streams streams;

  private @Nullable InPlaceEdit edit;

  /** How many files and commands had been opened before the edit. */
  private long firstOfEdit;

  InPlaceEditor(Streams streams) {
    this.streams = streams;
  }

  /**
   * Takes standard output as the new text of a file. Gives null, or the reason why the name is no
   * file to edit.
   */
  public @Nullable String begin(Str name) {
    if (edit != null) {
      throw new Fault("cannot edit \"" + name + "\" before the edit of \"" + edit.name + "\" ends");
    }
    if (ScriptFacts.isStandardInput(name.toString())) {
      return "it is standard input";
    }
    try {
      if (!Files.readAttributes(streams.files.locate(name), BasicFileAttributes.class)
          .isRegularFile()) {
        return "it is not a regular file";
      }
    } catch (IOException e) {
      return SystemErrors.reason(e);
    }
    if (streams.files.isCompressed(name)) {
      throw InPlaceEdit.failure(name, new IOException("it is compressed, so unpack it first"));
    }
    streams.standardOutput.flush();
    try {
      edit = new InPlaceEdit(name.compact(), streams.files, streams.host.ownsProcess);
    } catch (IOException e) {
      throw InPlaceEdit.failure(name, e);
    }
    firstOfEdit = streams.opened;
    streams.divertOutput(edit);
    return null;
  }

  public boolean isEditing() {
    return edit != null;
  }

  /**
   * Replaces the file, and keeps the old one if the suffix is not empty. With null, leaves the file
   * as it was.
   */
  public void end(@Nullable Str suffix) {
    try {
      streams.standardOutput.flush();
      // A command such as sort writes its part of the file only once it is closed.
      streams.closePipesSince(firstOfEdit);
      if (suffix != null) {
        streams.sources.control.poll();
        Objects.requireNonNull(edit).save(suffix);
      }
    } finally {
      removeDraft();
    }
  }

  void removeDraft() {
    InPlaceEdit ending = edit;
    if (ending != null) {
      edit = null;
      streams.standardOutput.buffer.setLength(0);
      streams.divertOutput(null);
      ending.close();
    }
  }
}
