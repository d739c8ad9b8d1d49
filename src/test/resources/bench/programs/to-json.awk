# input: table.tsv
BEGIN { FS = "\t" }
{ printf "{\"user\":\"%s\",\"count\":%d,\"price\":%.2f,\"share\":%s}\n", $1, $3, $4, $3 / ($4 + 1) }
