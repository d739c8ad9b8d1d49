# input: text.txt
# Group the words of a text that have the same letters.
function signature(w,    n, i, j, c, ch, s) {
    n = length(w)
    for (i = 1; i <= n; i++) {
        c = substr(w, i, 1)
        for (j = i - 1; j > 0 && ch[j] > c; j--) ch[j + 1] = ch[j]
        ch[j + 1] = c
    }
    for (i = 1; i <= n; i++) s = s ch[i]
    return s
}
BEGIN { FS = "[ .,]+" }
{
    for (i = 1; i <= NF; i++) {
        w = tolower($i)
        if (length(w) < 4 || w ~ /[0-9*`<]/ || w in done) continue
        done[w]
        key = signature(w)
        group[key] = group[key] " " w
        size[key]++
    }
}
END { for (key in size) if (size[key] > 2) print size[key] group[key] }
