# On standard error, reporter: lines become counters and status, and the rest is the task's log.
BEGIN { print "reporter:status:splitting words" > "/dev/stderr" }
NF == 0 { print "line " NR " is blank" > "/dev/stderr"; next }
{
    line = tolower($0)
    gsub(/[^[:alnum:]]+/, " ", line)
    count = split(line, words)
    for (i = 1; i <= count; i++) print words[i] "\t1"
    print "reporter:counter:words,seen," count > "/dev/stderr"
}
