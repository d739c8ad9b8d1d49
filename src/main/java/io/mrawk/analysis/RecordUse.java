package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** Finds out whether END or ENDFILE, or a function that they call, might look at the record. */
final class RecordUse {
  private RecordUse() {}

  static boolean isInEndRules(Script script, Map<String, FunctionDefinition> functions) {
    Map<String, FunctionDefinition> uncalled = new HashMap<>(functions);
    Queue<SyntaxNode> waiting = new ArrayDeque<>();
    for (Rule rule : script.rules()) {
      if (rule.kind() == Rule.Kind.END || rule.kind() == Rule.Kind.ENDFILE) {
        waiting.add(rule);
      }
    }
    while (!waiting.isEmpty()) {
      SyntaxNode node = waiting.remove();
      Builtin builtin = node instanceof Expression call ? script.builtinCalledBy(call) : null;
      if (builtin == null ? namesRecord(node) : mayRead(builtin, node.parts().size())) {
        return true;
      }
      waiting.addAll(node.parts());
      if (node instanceof Expression.Call call && uncalled.containsKey(call.function().text())) {
        waiting.add(uncalled.remove(call.function().text()));
      }
    }
    return false;
  }

  /** A regex that stands alone is matched with the record. */
  private static boolean namesRecord(SyntaxNode node) {
    return node instanceof Expression.Field
        || node instanceof Expression.RegexLiteral
        || node instanceof Expression.IndirectCall
        || (node instanceof Statement.Print print && print.arguments().isEmpty())
        || (node instanceof Expression.Variable variable
            && (variable.name().equals("NF") || variable.name().equals("SYMTAB")));
  }

  private static boolean mayRead(Builtin builtin, int arguments) {
    return switch (builtin) {
      case LENGTH -> arguments == 0;
      case SUB, GSUB -> arguments < 3;
      default ->
          builtin.has(Effect.READS_RECORD)
              || builtin.has(Effect.DEFAULTS_TO_RECORD)
              || (builtin.has(Effect.CALLS_SCRIPT) && arguments > 2);
    };
  }
}
