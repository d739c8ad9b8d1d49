# input: none
# Suggest the nearest dictionary word for each misspelling.
function random(n) { seed = (seed * 16807) % 2147483647; return seed % n }
function makeword(    n, w) {
    for (n = 5 + random(6); n > 0; n--) w = w substr("etaoinshrdlucmfw", random(16) + 1, 1)
    return w
}
function min3(a, b, c) { return a < b ? (a < c ? a : c) : (b < c ? b : c) }
function distance(s, t,    d, i, j, m, n) {
    m = length(s); n = length(t)
    for (i = 0; i <= m; i++) d[i, 0] = i
    for (j = 0; j <= n; j++) d[0, j] = j
    for (i = 1; i <= m; i++)
        for (j = 1; j <= n; j++)
            d[i, j] = min3(d[i - 1, j] + 1, d[i, j - 1] + 1, d[i - 1, j - 1] + (substr(s, i, 1) != substr(t, j, 1)))
    return d[m, n]
}
BEGIN {
    seed = 42
    for (i = 1; i <= 1000; i++) dict[i] = makeword()
    for (q = 1; q <= 80; q++) {
        typo = makeword()
        best = 99
        for (i = 1; i <= 1000; i++)
            if ((d = distance(typo, dict[i])) < best) { best = d; nearest = dict[i] }
        print typo, nearest, best
    }
}
