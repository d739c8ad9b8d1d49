# The launcher runs this once, on its own text, to learn which classes belong in the class-data
# archive. It should use everything that ordinary scripts do, split, and loop long enough to turn hot.
function twice(n) { return n < 0 ? -n : 2 * n }
BEGIN { OFS = "\t"; FS = "[ ,]+"; $0 = "a b"; NF = 3; FS = " " }
/^#/ || /[a-z]+\.$/ { comments++; next }
FNR > 1 && !($1 in known) || $2 ~ "x|y" { seen[$1, NF] = $NF; $2 = toupper($2) names[$2]; print }
{ width = length; widths[$1] += width; for (i = 1; i <= NF; i++) letters[tolower($i)]++ }
NF > most { most = NF }
END {
    for (i = 1; i <= 20000; i++) {
        total += twice(i) % 7 / 2 + int(sqrt(i))
        # The empty substr puts a field into hot code.
        word = substr("abcdef", i % 6 + 1, 2) i substr($1, 1, 0)
        if (word == "" || index(word, "z")) continue; else count[tolower(word)]++
    }
    do { n = split("a:b", parts, ":"); delete parts[n] } while (length(parts) > 1)
    while ((getline line < FILENAME) > 0) gsub(/[0-9]+/, "<&>", line)
    close(FILENAME)
    "echo" | getline line
    from_json("{\"a\": [1, \"b\"]}", parts)
    for (word in count) if (match(word, /^(ab|cd)[0-9]$/)) printf "%-5s %d %.2f\n", word, RSTART, total
    print sprintf(word "%s", total / 3), ENVIRON["HOME"] "", comments > "/dev/stderr"
    exit
}
