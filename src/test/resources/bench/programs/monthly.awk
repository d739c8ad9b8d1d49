# input: table.tsv
BEGIN { FS = "\t" }
{ split($5, day, "-"); month = day[1] "/" day[2]; n[month]++; sum[month] += $4; squares[month] += $4 * $4 }
END { for (m in n) printf "%s %.3f %.3f\n", m, sum[m] / n[m], sqrt(squares[m] / n[m] - (sum[m] / n[m]) ^ 2) }
