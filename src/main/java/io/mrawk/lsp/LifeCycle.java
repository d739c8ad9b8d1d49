package io.mrawk.lsp;

import io.mrawk.syntax.Excerpt;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethodProvider;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;

/** Passes messages to the server between initialize and shutdown, and refuses them otherwise. */
final class LifeCycle implements Endpoint, JsonRpcMethodProvider {
  private enum State {
    NEW,
    RUNNING,
    SHUT_DOWN
  }

  private final Map<String, JsonRpcMethod> methods =
      ServiceEndpoints.getSupportedMethods(LanguageServer.class);
  private final Endpoint server;
  private final IntConsumer onExit;
  private volatile State state = State.NEW;

  LifeCycle(LanguageServer server, IntConsumer onExit) {
    this.server = ServiceEndpoints.toEndpoint(server);
    this.onExit = onExit;
  }

  @Override
  public Map<String, JsonRpcMethod> supportedMethods() {
    return methods;
  }

  void end() {
    onExit.accept(state == State.SHUT_DOWN ? 0 : 1);
  }

  @Override
  public CompletableFuture<?> request(String method, @Nullable Object parameter) {
    boolean initializes = method.equals("initialize");
    if (state == State.SHUT_DOWN) {
      return refuse(ResponseErrorCode.InvalidRequest, "the server has been shut down");
    }
    if (state == State.NEW && !initializes) {
      return refuse(ResponseErrorCode.ServerNotInitialized, "initialize must come first");
    }
    if (state == State.RUNNING && initializes) {
      return refuse(ResponseErrorCode.InvalidRequest, "initialize may be sent only once");
    }
    JsonRpcMethod known = methods.get(method);
    if (known == null || known.isNotification()) {
      return unsupported(method);
    }
    if (parameter == null && known.getParameterTypes().length > 0) {
      return refuse(ResponseErrorCode.InvalidParams, method + " needs parameters");
    }
    return answer(method, parameter);
  }

  private CompletableFuture<?> answer(String method, @Nullable Object parameter) {
    try {
      CompletableFuture<?> answer = server.request(method, parameter);
      state = method.equals("shutdown") ? State.SHUT_DOWN : State.RUNNING;
      return answer;
    } catch (RuntimeException e) {
      Throwable cause = origin(e);
      if (cause instanceof Refusal) {
        return CompletableFuture.failedFuture(cause);
      }
      // That is how LSP4J's interfaces implement the methods that a server leaves out.
      return cause instanceof UnsupportedOperationException
          ? unsupported(method)
          : explain(method, parameter, cause);
    }
  }

  /** Checking only after a failure spares an editor that omits what the server never reads. */
  private static CompletableFuture<?> explain(
      String method, @Nullable Object parameter, Throwable cause) {
    NotificationMessage message = new NotificationMessage();
    message.setMethod(method);
    message.setParams(parameter);
    try {
      new ReflectiveMessageValidator().consume(message);
    } catch (MessageIssueException e) {
      return refuse(ResponseErrorCode.InvalidParams, e.getIssues().get(0).getText());
    }
    return refuse(ResponseErrorCode.InternalError, method + " failed: " + cause);
  }

  @Override
  public void notify(String method, @Nullable Object parameter) {
    JsonRpcMethod known = methods.get(method);
    if (method.equals("exit")) {
      end();
    } else if (state == State.RUNNING && known != null && known.isNotification()) {
      try {
        server.notify(method, parameter);
      } catch (RuntimeException e) {
        Throwable cause = origin(e);
        if (!(cause instanceof UnsupportedOperationException)) {
          System.err.println(Excerpt.printable("mrawk: error: " + method + " failed: " + cause));
        }
      }
    }
  }

  /** LSP4J wraps what a handler throws. */
  private static Throwable origin(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : origin(cause);
  }

  private static CompletableFuture<?> unsupported(String method) {
    return refuse(ResponseErrorCode.MethodNotFound, "the server does not offer " + method);
  }

  private static CompletableFuture<?> refuse(ResponseErrorCode code, String reason) {
    return CompletableFuture.failedFuture(new Refusal(code, reason));
  }
}
