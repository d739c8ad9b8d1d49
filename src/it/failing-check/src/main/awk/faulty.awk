# mrawk: role mapper
NR > 1 { total += $2 }
$1 = "last" { exit }
END { print "total\t" totl }
