# Writes completion for bash and zsh to the files that the variables bash and zsh name. The input is
# what each command prints as its help, which for plain awk is the table of options. The variable
# command says whose help follows.

BEGIN {
  OPTION = "--?[A-Za-z][-A-Za-z]*"
  split("stream test check lsp", COMMANDS)
}

# Streaming's tips repeat its options, as examples.
/^Usage tips/ { nextfile }

# An example goes on in the next line, which describes no option.
/\\$/ { getline; next }

command == "awk" && match($0, /^ +mrawk ([a-z]+) .*  +(.*)/, part) { purpose[part[1]] = part[2] }

# Some options stand only in the lines that show how a command is used.
match($0, "^ +mrawk " command " (\\[OPTIONS\\] )?(" OPTION ") ([A-Z_]+)", part) {
  add(part[2], part[3] ~ /ARGUMENTS/ ? "" : part[3], "")
}

match($0, "^ {0,6}(-., )?(" OPTION ")(\\[=[A-Z]+\\])?( +<[^>]*>[^ ]*| '[^']*'| [^ ]+)? *(.*)", part) {
  add(part[2], part[4], part[5])
  if (part[1] != "") {
    add(substr(part[1], 1, 2), part[4], part[5])
  }
}

END {
  write_bash()
  write_zsh()
}

function add(option, value, text,    list) {
  if (!((command, option) in help)) {
    options[command] = options[command] " " option
    sub(/^Optional\. /, "", text)
    help[command, option] = text
    takes_value[command, option] = value != ""
  }
  if (option == "-D") {
    help[command, option] = "set a property"
  }
  if (match(value, /mrawk\.[a-z.]+=(true|false)?/, list)) {
    choices[command, option] = choices[command, option] " " list[0]
  } else if (value != "" && match(text, /([a-z]+( \(the default\))?, )+[a-z]+ or [a-z]+$/, list)) {
    choices[command, option] = gensub(/ \(the default\)|,| or\>/, "", "g", list[0])
  }
}

function write_bash(    name, key, pair, i, names) {
  for (i in COMMANDS) {
    names = names " " COMMANDS[i]
  }
  print "# Completion for mrawk in bash. Where it offers nothing, bash offers files.\n" \
    "_mrawk() {\n" \
    "  local word=$2 command=${COMP_WORDS[1]} words=\n" \
    "  [[ '" names " ' == *\" $command \"* && $COMP_CWORD -gt 1 ]] || command=awk\n" \
    "  [[ $command != check || \" ${COMP_WORDS[*]:0:COMP_CWORD} \" != *' --job '* ]] || command=stream\n" \
    "  case \"$command ${word:0:1} $3\" in" > bash
  for (name in options) {
    printf "    '%s - '*) words='%s' ;;\n", name, options[name] > bash
  }
  for (key in choices) {
    split(key, pair, SUBSEP)
    printf "    '%s '*' %s') words='%s' ;;\n", pair[1], pair[2], choices[key] > bash
  }
  print "    *) [[ $COMP_CWORD -gt 1 ]] || words='" names "' ;;\n" \
    "  esac\n" \
    "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n" \
    "  [[ ${COMPREPLY-} != *= ]] || compopt -o nospace\n" \
    "}\n" \
    "complete -o default -F _mrawk mrawk" > bash
}

function write_zsh(    name, list, i) {
  print "#compdef mrawk\n" \
    "local command=awk\n" \
    "local -a subcommands specs\n" \
    "subcommands=(" > zsh
  for (i in COMMANDS) {
    print "  " quoted(COMMANDS[i] ":" purpose[COMMANDS[i]]) > zsh
  }
  print ")\n" \
    "if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then\n" \
    "  _describe command subcommands && return\n" \
    "elif (( ${${(@)subcommands%%:*}[(Ie)$words[2]]} )); then\n" \
    "  command=$words[2]\n" \
    "  shift words\n" \
    "  (( CURRENT-- ))\n" \
    "  [[ $command == check ]] && (( ${words[(ie)--job]} < CURRENT )) && command=stream\n" \
    "fi\n" \
    "case $command in" > zsh
  for (name in options) {
    print "  " name ") specs=(" > zsh
    split(options[name], list)
    for (i in list) {
      print "    " quoted(zsh_option(name, list[i])) > zsh
    }
    print "  ) ;;" > zsh
  }
  print "esac\n" \
    "_arguments -S : $specs '*:file:_files'" > zsh
}

# The star lets an option be given again, as -v and -input often are.
function zsh_option(name, option,    key, spec) {
  key = name SUBSEP option
  spec = "*" option "[" gensub(/[][\\]/, "\\\\&", "g", help[key]) "]"
  if (key in choices) {
    return spec ":value:compadd " (choices[key] ~ /=/ ? "-S '' " : "") choices[key]
  }
  return spec (takes_value[key] ? ":value:_files" : "")
}

function quoted(text) {
  return "'" gensub(/'/, "'\\\\''", "g", text) "'"
}
