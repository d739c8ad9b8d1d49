# A report on a web log: sessions, a table of hours, the commonest paths, and wrapped text.
function seconds(stamp,    part) {
    split(stamp, part, /[][\/:]/)
    return ((part[2] * 24 + part[5]) * 60 + part[6]) * 60 + part[7]
}
function kind(path) {
    if (path ~ /\.html?$/) return "page"
    if (path ~ /\.(css|js)$/) return "asset"
    return "other"
}
function browser(line) {
    if (!match(line, /"[^"]*"$/)) return "none"
    line = substr(line, RSTART + 1, RLENGTH - 2)
    sub(/\/.*/, "", line)
    return tolower(line)
}
function grouped(number,    text) {
    for (text = sprintf("%.0f", number); text ~ /[0-9][0-9][0-9][0-9]/; ) {
        match(text, /[0-9][0-9][0-9]($|,)/)
        text = substr(text, 1, RSTART - 1) "," substr(text, RSTART)
    }
    return text
}
function before(a, b, count) { return count[a] > count[b] || (count[a] == count[b] && a "" < b "") }
function sort(keys, low, high, count,    i, last, kept) {
    if (low >= high) return
    i = int((low + high) / 2); kept = keys[low]; keys[low] = keys[i]; keys[i] = kept
    last = low
    for (i = low + 1; i <= high; i++)
        if (before(keys[i], keys[low], count)) { kept = keys[++last]; keys[last] = keys[i]; keys[i] = kept }
    kept = keys[low]; keys[low] = keys[last]; keys[last] = kept
    sort(keys, low, last - 1, count)
    sort(keys, last + 1, high, count)
}
function top(title, count, most,    keys, key, n, i, line) {
    for (key in count) keys[++n] = key
    sort(keys, 1, n, count)
    print title
    for (i = 1; i <= n && i <= most; i++) {
        key = keys[i] " (" grouped(count[keys[i]]) ")"
        if (line != "" && i % 4 == 1) { print " " line; line = "" }
        line = line " " key
    }
    print " " line
}
function bar(share,    text) { while (length(text) < share * 600) text = text "#"; return text }
{
    now = seconds($4)
    if (!($1 in seen) || now - seen[$1] > 1800 || now < seen[$1]) sessions[$1]++
    seen[$1] = now
    hours[int(now / 3600) % 24]++
    kinds[kind($7) " " $9]++
    browsers[browser($0)] += $10
    split($7, steps, "/")
    folders[steps[2]]++
}
$9 >= 400 { missing[$7]++ }
$6 == "\"POST" && $10 > 50000 { uploads[$1] += $10 }
END {
    for (hour = 0; hour < 24; hour++) printf "%02d %9s %s\n", hour, grouped(hours[hour]), bar(hours[hour] / NR)
    top("Kinds", kinds, 8); top("Bytes by browser", browsers, 8); top("Folders", folders, 20)
    top("Missing", missing, 8); top("Sessions", sessions, 8); top("Uploads", uploads, 8)
}
