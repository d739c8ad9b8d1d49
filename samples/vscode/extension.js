const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("mrawk");
  client = new LanguageClient(
    "mrawk",
    { command: settings.get("path"), args: ["lsp"] },
    {
      documentSelector: [{ language: "awk" }],
      initializationOptions: { posix: settings.get("posix") },
    });
  return client.start();
};

exports.deactivate = () => client?.stop();
