package io.mrawk.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.check.input.CheckOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.TextDocumentItem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenDocumentsTest {
  @Test
  void aScriptKnowsWhatTheSavedFilesOfItsWorkspaceDefine(@TempDir Path workspace)
      throws IOException {
    List<Integer> counts = new ArrayList<>();
    OpenDocuments documents = new OpenDocuments();
    documents.publishTo(published -> counts.add(published.getDiagnostics().size()));
    documents.configure(
        CheckOptions.DEFAULT, ClientFeatures.of(null), List.of(workspace.toUri().toString()));
    String uri = workspace.resolve("bin/main.awk").toUri().toString();

    documents.didOpen(
        new DidOpenTextDocumentParams(new TextDocumentItem(uri, "awk", 1, "{ print Rates[$1] }")));
    Files.createDirectory(workspace.resolve("lib"));
    Files.writeString(workspace.resolve("lib/rates.awk"), "BEGIN { Rates[1] = 2 }");
    documents.recheck();

    assertThat(counts).containsExactly(1, 0);
  }
}
