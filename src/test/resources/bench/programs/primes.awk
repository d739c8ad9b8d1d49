# input: none
BEGIN {
    limit = 6000000
    for (i = 2; i <= limit; i++) {
        if (i in composite) continue
        primes++
        for (j = i * i; j <= limit; j += i) composite[j] = 1
    }
    print primes
}
