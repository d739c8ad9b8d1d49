package io.mrawk.lsp;

import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** The server's answer to a request that it will not carry out. */
final class Refusal extends ResponseErrorException {
  private static final long serialVersionUID = 1;

  Refusal(ResponseErrorCode code, String reason) {
    super(new ResponseError(code, reason, null));
  }
}
