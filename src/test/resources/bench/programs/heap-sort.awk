# input: none
function sift(a, root, last,    child, held) {
    while ((child = 2 * root) <= last) {
        if (child < last && a[child] < a[child + 1]) child++
        if (a[root] >= a[child]) return
        held = a[root]; a[root] = a[child]; a[child] = held
        root = child
    }
}
BEGIN {
    n = 500000
    for (i = 1; i <= n; i++) list[i] = state = (state * 16807 + 11) % 1000003
    for (i = int(n / 2); i >= 1; i--) sift(list, i, n)
    for (i = n; i > 1; i--) { top = list[1]; list[1] = list[i]; list[i] = top; sift(list, 1, i - 1) }
    print list[1], list[n / 2], list[n]
}
