# Rows are A B C D. Summing here first leaves one row for each (A, B) to shuffle.
BEGIN { FS = OFS = SUBSEP = "\t"; OFMT = "%.15g" }
{ c[$1, $2] += $3; d[$1, $2] += $4 }
END { for (key in c) print key, c[key], d[key] }
