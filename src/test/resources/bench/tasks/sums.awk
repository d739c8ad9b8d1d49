{ sum[$1] += $3 }
END { for (key in sum) print key "\t" sum[key] }
