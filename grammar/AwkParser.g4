/*
 * POSIX awk with gawk's extensions.
 *
 * Every choice is made on the next token, and the first alternative that can take it wins (see
 * io.mrawk.syntax.parser.GreedyPrediction). That is how "a -1" is a subtraction, "a ++b" is "a++ b", and
 * an else belongs to the nearest if. No rule may match nothing.
 *
 * The tokenizer drops a newline after { } ; , && || ? : do else and another newline, and puts one
 * in before a closing brace and at the end of the file.
 */
parser grammar AwkParser;

options { tokenVocab = AwkLexer; }

@members {
  protected void finishItem(ItemContext item) {}
  protected void finishStatement(StatementContext statement) {}
  protected void expectRegex() {}
  protected void allowDivideAssignment(VariableContext target) {}
}

script : item* EOF;

item
@after { finishItem($ctx); }
  : FUNCTION name=(NAME | CALLED_NAME) '(' (parameters+=NAME (',' parameters+=NAME)*)? ')'
    NEWLINE? block ';'?
  | directive=(INCLUDE | LOAD | NAMESPACE) STRING end
  | phase=(BEGIN | BEGINFILE | ENDFILE | END) block ';'?
  | block ';'?
  | expression (',' expression)? (block ';'? | end)
  ;

end : ';' | NEWLINE;

// Statements

block : '{' statement* '}';

statement
@after { finishStatement($ctx); }
  : ';'
  | block
  | IF condition statement
    ({_input.LA(2) == IF}? ELSE IF condition statement)*
    (ELSE statement)?
  | WHILE condition statement
  | DO statement WHILE condition
  | FOR '(' first=simple? (';' test=expression? ';' step=simple?)? ')' NEWLINE? statement
  | SWITCH condition '{' switchCase* '}'
  | (BREAK | CONTINUE | NEXT | NEXTFILE) end
  | (EXIT | RETURN) expression? end
  | simple end
  ;

condition : '(' expression ')' NEWLINE?;

switchCase : (CASE label | DEFAULT) ':' statement*;

label : SIGN? NUMBER | STRING | regex;

simple
  : (PRINT | PRINTF) expressions? (OUTPUT concatenation)?
  | DELETE ('(' NAME ')' | reference)
  | expression
  ;

// Expressions, from the loosest operators to the tightest. Within a rule the tightest come first.

expressions : expression (',' expression)*;

expression
  : concatenation (ASSIGN expression)?
  | expression operator=(LESS | RELATION) expression
  | expression operator=MATCH expression
  | expression operator=IN reference
  | expression operator='&&' expression
  | expression operator='||' expression
  | <assoc=right> expression operator='?' expression ':' expression
  ;

concatenation : sum (sum | pipedGetline)*;

// Its value may be the left operand of any arithmetic operator.
pipedGetline : PIPE GETLINE variable? (POWER unary)? ((TIMES | '/') unary)* (SIGN product)*;

sum : product (SIGN product)*;

product : unary ((TIMES | '/') unary)*;

unary
  : (SIGN | '!') unary
  | primary (POWER unary)?
  ;

primary
  : variable { allowDivideAssignment($variable.ctx); } STEP?
  | GETLINE variable? ('<' sum)?
  | atom
  ;

atom
  : NUMBER
  | STRING
  | '(' expression (')' | (',' expression)+ ')' (IN reference)?)
  | (CALLED_NAME | AT_WORD | BUILTIN) arguments
  | LENGTH arguments?
  | STEP variable
  | regex
  ;

arguments : '(' expressions? ')';

// A field takes the first ++ or -- after it, so "$$i++" is "$($i++)".
variable
  : reference
  | '$' (variable | (SIGN | '!') unary | atom) STEP?
  ;

reference : NAME ('[' expressions ']')*;

regex : '@'? { expectRegex(); } ('/' | '/=') REGEX_REST;
