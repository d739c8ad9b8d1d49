# A small Lisp: a reader, an evaluator with closures and lists, and a program for it to run.
function tokenize(text,    count) {
    gsub(/[()']/, " & ", text)
    count = split(text, token)
    position = 1
    return count
}
function cons(head, tail) { car[++cells] = head; cdr[cells] = tail; return "c" cells }
function first(list) { return car[substr(list, 2)] }
function rest(list) { return cdr[substr(list, 2)] }
function second(list) { return first(rest(list)) }
function third(list) { return first(rest(rest(list))) }
function read(    word) {
    word = token[position++]
    if (word == "(") return read_list()
    if (word == "'") return cons("squote", cons(read(), "nil"))
    return word ~ /^-?[0-9]+$/ ? "n" word : "s" word
}
function read_list(    head) {
    if (token[position] == ")") { position++; return "nil" }
    head = read()
    return cons(head, read_list())
}
function look_up(name, scope) {
    for (; !((scope, name) in bound); scope = parent[scope])
        if (!scope) { print "unbound: " name; exit 1 }
    return bound[scope, name]
}
function truth(test) { return test ? "n1" : "nil" }
function primitive(name, a, b) {
    if (name == "pcar") return first(a)
    if (name == "pcdr") return rest(a)
    if (name == "pcons") return cons(a, b)
    if (name == "pnull") return truth(a == "nil")
    if (name == "pprint") { print show(a); return a }
    a = substr(a, 2) + 0
    b = substr(b, 2) + 0
    if (name == "p+") return "n" (a + b)
    if (name == "p-") return "n" (a - b)
    if (name == "p*") return "n" (a * b)
    if (name == "p%") return "n" (a % b)
    if (name == "p<") return truth(a < b)
    return truth(a == b)
}
function apply(callee, arguments, scope,    inner, names) {
    if (callee ~ /^p/)
        return primitive(callee, evaluate(first(arguments), scope),
            rest(arguments) == "nil" ? "nil" : evaluate(second(arguments), scope))
    inner = ++scopes
    parent[inner] = closed_over[callee]
    for (names = first(callee); names != "nil"; names = rest(names)) {
        bound[inner, first(names)] = evaluate(first(arguments), scope)
        arguments = rest(arguments)
    }
    return evaluate(second(callee), inner)
}
function evaluate(form, scope,    kind, head, made) {
    kind = substr(form, 1, 1)
    if (kind == "n") return form
    if (kind == "s") return look_up(form, scope)
    head = first(form)
    form = rest(form)
    if (head == "squote") return first(form)
    if (head == "sif") return evaluate(evaluate(first(form), scope) != "nil" ? second(form) : third(form), scope)
    if (head == "sdefine") return bound[0, first(form)] = evaluate(second(form), scope)
    if (head != "slambda") return apply(evaluate(head, scope), form, scope)
    made = cons(first(form), rest(form))
    closed_over[made] = scope
    return made
}
function show(value,    text) {
    if (value !~ /^c/) return value == "nil" ? "()" : substr(value, 2)
    for (; value != "nil"; value = rest(value)) text = text " " show(first(value))
    return "(" substr(text, 2) ")"
}
function run(text) { tokenize(text); return evaluate(read(), 0) }
BEGIN {
    for (i = split("car cdr cons null print + - * % < =", names); i > 0; i--) bound[0, "s" names[i]] = "p" names[i]
    run("(define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))")
    run("(define keep (lambda (f l) (if (null l) l (if (f (car l)) (cons (car l) (keep f (cdr l))) (keep f (cdr l))))))")
    run("(define from (lambda (a b) (if (< b a) '() (cons a (from (+ a 1) b)))))")
    run("(define sieve (lambda (l) (if (null l) l (cons (car l) (sieve (keep (lambda (x) (< 0 (% x (car l)))) (cdr l)))))))")
    for (round = 0; round < size; round++) {
        run("(print (fib 16))")
        # mawk's stack has no room for a longer list.
        for (i = 0; i < 20; i++) run("(print (sieve (from 2 30)))")
    }
}
