# input: access.log
{ for (rest = $4 $7; match(rest, /[0-9]+/); rest = substr(rest, RSTART + RLENGTH)) total += substr(rest, RSTART, RLENGTH) }
END { printf "%.0f\n", total }
