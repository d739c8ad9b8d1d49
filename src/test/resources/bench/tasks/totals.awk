function report() { if (rows) printf "%s\t%d\t%.2f\n", group, units, amount; rows = units = amount = 0 }
BEGIN { FS = "\t" }
($1 FS $2) != group { report(); group = $1 FS $2 }
{ rows++; units += $3; amount += $4 }
END { report() }
