package io.mrawk.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The life cycle and the editor's capabilities, in the messages as they are written. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProtocolIT {
  private static final String OPEN =
      """
      {textDocument: {uri: 'untitled:a', languageId: 'awk', version: 1,
                      text: '{ total++ } END { print totl }'}}""";
  private static final String AT_PRINT =
      "{textDocument: {uri: 'untitled:a'}, position: {line: 0, character: 19}}";
  private static final String FIRST_LINE =
      """
      {textDocument: {uri: 'untitled:a'}, context: {diagnostics: [] %s},
       range: {start: {line: 0, character: 0}, end: {line: 0, character: 0}}}""";

  private final List<JsonObject> notifications = new ArrayList<>();
  private Path errors;
  private Process server;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    errors = directory.resolve("errors");
    server =
        new ProcessBuilder("bin/mrawk", "lsp", "--stdio", "--clientProcessId=1")
            .redirectError(errors.toFile())
            .start();
  }

  @AfterEach
  void stop() {
    server.destroy();
    assertThat(errors).isEmptyFile();
  }

  /** Gson reads the short form that these tests use, and writes strict JSON. */
  private static JsonElement json(String text) {
    return JsonParser.parseString(text);
  }

  private void send(String members) throws IOException {
    byte[] body = json("{jsonrpc: '2.0', " + members + "}").toString().getBytes(UTF_8);
    server.getOutputStream().write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
    server.getOutputStream().write(body);
    server.getOutputStream().flush();
  }

  private JsonObject receive() throws IOException {
    InputStream in = server.getInputStream();
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      assertThat(next).as("the server's output goes on").isNotNegative();
      header.append((char) next);
    }
    int length = Integer.parseInt(header.toString().replaceAll("\\D", ""));
    return json(new String(in.readNBytes(length), UTF_8)).getAsJsonObject();
  }

  private void tell(String method, String params) throws IOException {
    send("method: '%s', params: %s".formatted(method, params));
  }

  /** Gives the next message that has an id. */
  private JsonObject ask(String method, String params) throws IOException {
    send("id: 1, method: '%s', params: %s".formatted(method, params));
    JsonObject message = receive();
    while (!message.has("id")) {
      notifications.add(message);
      message = receive();
    }
    return message;
  }

  private int errorCode(String method, String params) throws IOException {
    return ask(method, params).getAsJsonObject("error").get("code").getAsInt();
  }

  private String result(String method, String params) throws IOException {
    return ask(method, params).get("result").toString();
  }

  /** Gives what the server offers. */
  private String open(String capabilities) throws IOException {
    String offers = result("initialize", "{capabilities: " + capabilities + "}");
    tell("initialized", "{}");
    tell("textDocument/didOpen", OPEN);
    return offers;
  }

  @Test
  void servesOnlyBetweenInitializeAndShutdown() throws Exception {
    tell("textDocument/didOpen", OPEN);
    assertThat(errorCode("textDocument/hover", AT_PRINT)).isEqualTo(-32002);
    assertThat(errorCode("shutdown", "null")).isEqualTo(-32002);
    assertThat(errorCode("initialize", "null")).isEqualTo(-32602);
    assertThat(notifications).isEmpty();

    open("{}");
    assertThat(errorCode("initialize", "{capabilities: {}}")).isEqualTo(-32600);
    assertThat(result("shutdown", "null")).isEqualTo("null");
    assertThat(notifications).hasSize(1);

    tell("textDocument/didOpen", OPEN);
    for (String method : List.of("textDocument/hover", "shutdown", "initialize", "other")) {
      assertThat(errorCode(method, "null")).as(method).isEqualTo(-32600);
    }
    assertThat(notifications).hasSize(1);
    tell("exit", "null");
    assertThat(server.waitFor()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"false, exit", "true, exit", "true, close"})
  void anEndWithoutShutdownHasStatusOne(boolean initialized, String end) throws Exception {
    if (initialized) {
      result("initialize", "{capabilities: {}}");
    }
    if (end.equals("exit")) {
      tell("exit", "null");
    } else {
      server.getOutputStream().close();
    }
    assertThat(server.waitFor()).isOne();
  }

  @Test
  void endsWithTheEditorsProcess() throws Exception {
    Process editor = new ProcessBuilder("cat").start();
    try {
      result("initialize", "{processId: " + editor.pid() + ", capabilities: {}}");
    } finally {
      editor.destroy();
    }
    assertThat(server.waitFor()).isOne();
  }

  @Test
  void whatIsNotOfferedIsRefusedOrPassedOver() throws Exception {
    open("{}");
    tell("$/setTrace", "{value: 'off'}");
    tell("window/workDoneProgress/cancel", "{token: 1}");
    tell("other", "{}");
    tell("$/cancelRequest", "{id: 99}");
    assertThat(errorCode("textDocument/hover", "{}")).isEqualTo(-32602);
    for (String method : List.of("textDocument/prepareRename", "$/other", "other")) {
      assertThat(errorCode(method, AT_PRINT)).as(method).isEqualTo(-32601);
    }
    assertThat(errorCode("workspace/executeCommand", "{command: 'other'}")).isEqualTo(-32602);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"{}", "{textDocument: {hover: {contentFormat: [plaintext, markdown]}}}"})
  void aPlainEditorGetsThePlainForms(String capabilities) throws Exception {
    assertThat(open(capabilities)).contains("\"codeActionProvider\":false");
    assertThat(result("textDocument/hover", AT_PRINT))
        .contains("\"kind\":\"plaintext\"", "with OFS between")
        .doesNotContain("`");
    assertThat(result("textDocument/completion", AT_PRINT))
        .contains("\"documentation\":\"Writes the values with OFS")
        .doesNotContain("markdown");
    assertThat(result("textDocument/documentSymbol", AT_PRINT))
        .contains("\"location\"", "\"kind\":6")
        .doesNotContain("selectionRange");
    assertThat(result("textDocument/codeAction", FIRST_LINE.formatted(""))).isEqualTo("[]");
  }

  @Test
  void aCapableEditorGetsTheRichForms() throws Exception {
    open(
        """
        {textDocument: {
          hover: {contentFormat: [markdown, plaintext]},
          completion: {completionItem: {documentationFormat: [markdown]}},
          documentSymbol: {hierarchicalDocumentSymbolSupport: true, symbolKind: {valueSet: [24]}},
          codeAction: {codeActionLiteralSupport: {}, isPreferredSupport: true}}}""");
    assertThat(result("textDocument/hover", AT_PRINT)).contains("\"markdown\"", "```awk");
    assertThat(result("textDocument/completion", AT_PRINT)).contains("\"markdown\"", "`OFS`");
    assertThat(result("textDocument/documentSymbol", AT_PRINT))
        .contains("selectionRange", "\"kind\":24");
    assertThat(result("textDocument/codeAction", FIRST_LINE.formatted(", only: [quickfix]")))
        .contains("\"isPreferred\":true", "\"newText\":\"total\"");
    assertThat(result("textDocument/codeAction", FIRST_LINE.formatted(", only: [source]")))
        .isEqualTo("[]");
  }

  @Test
  void aFixIsMarkedAsPreferredOnlyForAnEditorThatAsks() throws Exception {
    open("{textDocument: {codeAction: {codeActionLiteralSupport: {}}}}");
    assertThat(result("textDocument/codeAction", FIRST_LINE.formatted("")))
        .contains("\"newText\":\"total\"")
        .doesNotContain("isPreferred");
  }

  @Test
  void anEditorWithoutCodeActionLiteralsGetsAFixThroughACommand() throws Exception {
    assertThat(open("{workspace: {applyEdit: true}}")).contains("mrawk.applyFix");
    JsonElement command =
        json(result("textDocument/codeAction", FIRST_LINE.formatted(""))).getAsJsonArray().get(0);
    JsonObject request = ask("workspace/executeCommand", command.toString());
    assertThat(request.get("method").getAsString()).isEqualTo("workspace/applyEdit");
    assertThat(request.get("params"))
        .isEqualTo(
            json(
                """
                {edit: {changes: {'untitled:a': [{newText: total,
                  range: {start: {line: 0, character: 24}, end: {line: 0, character: 28}}}]}}}"""));
    send("id: " + request.get("id") + ", result: {applied: true}");
    assertThat(receive()).isEqualTo(json("{jsonrpc: '2.0', id: 1, result: null}"));
  }
}
