# input: table.tsv
function larger(a, b) { return a > b ? a : b }
function smaller(a, b) { return a < b ? a : b }
BEGIN { FS = "\t" }
!($2 in high) { high[$2] = low[$2] = $4 }
{ high[$2] = larger(high[$2], $4); low[$2] = smaller(low[$2], $4) }
END { for (city in high) print city, low[city] + 0, high[city] + 0 }
