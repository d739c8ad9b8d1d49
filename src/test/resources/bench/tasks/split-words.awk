{
    for (w = 1; w <= NF; w++) {
        printf "%s\t1\n", $w
        print "reporter:counter:words,seen,1" > "/dev/stderr"
    }
}
