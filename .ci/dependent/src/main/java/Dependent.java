import io.mrawk.Awk;
import io.mrawk.Source;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;

/** Uses the API, on a loop long enough to be specialised, and the JSR 223 engine. */
public final class Dependent {
  public static void main(String[] args) throws ScriptException {
    Source script = Source.of("sum.awk", "{ while (i++ < 1e5) n = $1 + $2; print n }");
    Awk.compile(script).newRun().input("1 2\n").output(System.out).execute();
    new ScriptEngineManager().getEngineByName("awk").eval("BEGIN { print \"scripted\" }");
  }
}
