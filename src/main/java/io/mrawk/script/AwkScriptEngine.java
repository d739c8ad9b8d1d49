package io.mrawk.script;

import io.mrawk.Awk;
import io.mrawk.AwkException;
import io.mrawk.AwkProgram;
import io.mrawk.AwkSession;
import io.mrawk.AwkValue;
import io.mrawk.Diagnostic;
import io.mrawk.RunResult;
import io.mrawk.Source;
import io.mrawk.jvm.DefaultMethods;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import javax.script.AbstractScriptEngine;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.jspecify.annotations.Nullable;

/**
 * Each evaluation or invocation is a run of its own, so an idle engine holds no thread. What lasts
 * between them is in the bindings.
 */
final class AwkScriptEngine extends AbstractScriptEngine implements Compilable, Invocable {
  private final ScriptEngineFactory factory;

  /** For each function, the last program evaluated that defines it. */
  private final Map<String, AwkProgram> definitions = new ConcurrentHashMap<>();

  AwkScriptEngine(ScriptEngineFactory factory) {
    this.factory = factory;
  }

  @Override
  public ScriptEngineFactory getFactory() {
    return factory;
  }

  @Override
  public Bindings createBindings() {
    return new SimpleBindings();
  }

  @Override
  public Object eval(String script, ScriptContext scriptContext) throws ScriptException {
    return compile(script, scriptContext).eval(scriptContext);
  }

  @Override
  public Object eval(Reader script, ScriptContext scriptContext) throws ScriptException {
    return eval(textOf(script), scriptContext);
  }

  @Override
  public CompiledScript compile(Reader script) throws ScriptException {
    return compile(textOf(script));
  }

  @Override
  public CompiledScript compile(String script) throws ScriptException {
    return compile(script, context);
  }

  private CompiledScript compile(String script, ScriptContext scriptContext)
      throws ScriptException {
    String name = Objects.toString(scriptContext.getAttribute(FILENAME), "<script>");
    try {
      return new Compiled(Awk.compile(Source.of(name, script)));
    } catch (AwkException e) {
      throw translate(e);
    }
  }

  private static String textOf(Reader script) throws ScriptException {
    StringWriter text = new StringWriter();
    try {
      script.transferTo(text);
    } catch (IOException e) {
      throw new ScriptException(e);
    }
    return text.toString();
  }

  private static ScriptException translate(AwkException failure) {
    Diagnostic first = failure.diagnostic();
    ScriptException translated =
        first.line() == 0
            ? new ScriptException(first.message())
            : new ScriptException(first.message(), first.source(), first.line(), first.column());
    translated.initCause(failure);
    return translated;
  }

  @Override
  public @Nullable Object invokeFunction(String name, @Nullable Object... arguments)
      throws ScriptException, NoSuchMethodException {
    return invoke(name, arguments).toJava();
  }

  private AwkValue invoke(String name, @Nullable Object @Nullable [] arguments)
      throws ScriptException, NoSuchMethodException {
    AwkProgram program = definitions.get(Objects.requireNonNull(name));
    if (program == null) {
      throw new NoSuchMethodException("no script has defined a function named '" + name + "'");
    }
    ContextRun bound = new ContextRun(program, context);
    try (AwkSession session = bound.run.withoutRules().start()) {
      AwkValue value = session.call(name, arguments == null ? new Object[0] : arguments);
      bound.store(session.finish());
      return value;
    } catch (AwkException e) {
      throw translate(e);
    }
  }

  @Override
  public Object invokeMethod(Object object, String name, Object... arguments) {
    throw new IllegalArgumentException("awk has no objects; use invokeFunction");
  }

  @Override
  public <T> T getInterface(Object object, Class<T> type) {
    throw new IllegalArgumentException("awk has no objects; use getInterface(Class)");
  }

  @Override
  public <T> @Nullable T getInterface(Class<T> type) {
    if (type == null || !type.isInterface()) {
      throw new IllegalArgumentException(type + " is not an interface");
    }
    for (Method method : type.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers())
          && !isObjects(method)
          && !definitions.containsKey(method.getName())) {
        return null;
      }
    }
    ReturnValues returns = new ReturnValues(type);
    InvocationHandler handler =
        (proxy, method, arguments) -> dispatch(proxy, method, arguments, returns);
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** Comparator, for one, declares equals again. */
  private static boolean isObjects(Method method) {
    return Arrays.stream(Object.class.getMethods())
        .anyMatch(
            own ->
                own.getName().equals(method.getName())
                    && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
  }

  private @Nullable Object dispatch(
      Object proxy, Method method, Object[] arguments, ReturnValues returns) throws Throwable {
    if (isObjects(method)) {
      return switch (method.getName()) {
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> System.identityHashCode(proxy);
        default -> "awk functions";
      };
    }
    if (method.isDefault() && !definitions.containsKey(method.getName())) {
      return DefaultMethods.invoke(proxy, method, arguments);
    }
    try {
      return returns.convert(invoke(method.getName(), arguments), method);
    } catch (ScriptException e) {
      // A proxy would hide an undeclared exception in one that has no message.
      boolean declared = Arrays.stream(method.getExceptionTypes()).anyMatch(t -> t.isInstance(e));
      throw declared ? e : Objects.requireNonNull(e.getCause());
    }
  }

  private final class Compiled extends CompiledScript {
    private final AwkProgram program;

    Compiled(AwkProgram program) {
      this.program = program;
    }

    @Override
    public ScriptEngine getEngine() {
      return AwkScriptEngine.this;
    }

    /** Returns the exit status. */
    @Override
    public Object eval(ScriptContext scriptContext) throws ScriptException {
      ContextRun bound = new ContextRun(program, scriptContext);
      program.functionNames().forEach(name -> definitions.put(name, program));
      try {
        RunResult result = bound.run.execute();
        bound.store(result);
        return result.exitStatus();
      } catch (AwkException e) {
        throw translate(e);
      }
    }
  }
}
