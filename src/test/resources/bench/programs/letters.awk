# input: table.tsv
BEGIN { FS = "\t" }
{ for (i = length($7); i > 0; i--) count[substr($7, i, 1)]++ }
END { for (digit in count) print digit, count[digit] }
