# mrawk: role reducer
BEGIN { FS = OFS = "\t" }
NR > 1 && $1 != region { print region, total; total = 0 }
{ region = $1 ""; total += $2 }
END { if (NR) print region, total }
