# input: text.txt
NR % 4 == 0 { for (i = 2; i <= NF; i++) if (!(($(i - 1), $i) in pairs)) { pairs[$(i - 1), $i]; distinct++ } }
END { print distinct }
