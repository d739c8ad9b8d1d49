# input: text.txt
{ line = $NF; for (i = NF - 1; i >= 1; i--) line = line " " $i; print line }
