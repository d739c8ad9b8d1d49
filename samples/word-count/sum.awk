# Serves as combiner and reducer. Appending "" compares words such as 1 and 1.0 as text.
BEGIN { FS = OFS = "\t" }
NR > 1 && $1 "" != word { print word, total; total = 0 }
{ word = $1 ""; total += $2 }
END { if (NR) print word, total }
