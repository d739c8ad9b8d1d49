/*
 * The tokens of awk. Each character is one byte of the script, so offsets are byte offsets.
 *
 * io.mrawk.syntax.parser.Tokenizer adds what depends on context, and makes the tokens declared below.
 */
lexer grammar AwkLexer;

tokens {
  // From WORD. Which words are reserved depends on the dialect, the namespace and the parameters.
  BEGIN, BEGINFILE, ENDFILE, END, FUNCTION,
  IF, ELSE, WHILE, DO, FOR, IN, SWITCH, CASE, DEFAULT,
  BREAK, CONTINUE, NEXT, NEXTFILE, EXIT, RETURN, DELETE, PRINT, PRINTF, GETLINE,
  BUILTIN, LENGTH, NAME,
  CALLED_NAME,  // a name that touches the '(' after it

  // From AT_WORD.
  INCLUDE, LOAD, NAMESPACE,

  // The first '>', '>>', '|' or '|&' outside parentheses in a print statement.
  OUTPUT,

  // What follows a slash that stands where an operand must, up to the closing slash.
  REGEX_REST, UNCLOSED_REGEX
}

@members {
  protected boolean posix;
}

WORD    : IDENTIFIER ('::' IDENTIFIER)*;
AT_WORD : '@' [ \t]* WORD;

NUMBER
  : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eE] [+-]? [0-9]+)?
  | '0' [xX] {!posix}? [0-9a-fA-F]+
  ;

STRING          : OPEN_STRING '"';
UNCLOSED_STRING : OPEN_STRING;

OPEN_BRACE    : '{';
CLOSE_BRACE   : '}';
OPEN_PAREN    : '(';
CLOSE_PAREN   : ')';
OPEN_BRACKET  : '[';
CLOSE_BRACKET : ']';
SEMICOLON     : ';';
COMMA         : ',';
QUESTION      : '?';
COLON         : ':';
AND           : '&&';
OR            : '||';
NOT           : '!';
MATCH         : '!'? '~';
LESS          : '<';
RELATION      : [<=!>] '=' | '>';
APPEND        : '>>';
PIPE          : '|' '&'?;
SIGN          : [+-];
TIMES         : [*%];
SLASH         : '/';
POWER         : '^' | '**';
STEP          : '++' | '--';
ASSIGN        : ([-+*%^] | '**')? '=';
SLASH_EQUALS  : '/=';
DOLLAR        : '$';
AT            : '@';
NEWLINE       : '\n';

COMMENT : '#' ~'\n'*;
BLANK   : ([ \t\r] | '\\' '\r'? '\n')+ -> skip;
STRAY   : [\u0080-\u00ff]+ | .;

fragment IDENTIFIER  : [a-zA-Z_] [a-zA-Z_0-9]*;
fragment OPEN_STRING : '"' (~["\\\n] | '\\' '\r\n' | '\\' .)*;
