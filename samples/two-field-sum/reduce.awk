# Rows arrive sorted, so a group ends where (A, B) changes.
BEGIN { FS = OFS = "\t"; OFMT = "%.15g" }
NR > 1 && ($1 FS $2) != key { print key, c, d; c = d = 0 }
{ key = $1 FS $2; c += $3; d += $4 }
END { if (NR) print key, c, d }
