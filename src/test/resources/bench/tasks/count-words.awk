function report() { if (count) print current "\t" count; count = 0 }
BEGIN { FS = "\t" }
($1 "") != current { report(); current = $1 "" }
{ count += $2 }
END { report() }
