# input: access.log
# Which browsers and systems visit, and which sites send them.
BEGIN { FS = "\"" }
{
    ua = tolower($6)
    if (ua ~ /bot|crawl|spider|curl|python/) { robots++; next }
    if (ua ~ /firefox/) browser = "Firefox"
    else if (ua ~ /chrome/) browser = "Chrome"
    else if (ua ~ /safari/) browser = "Safari"
    else browser = "Other"
    os = ua ~ /android/ ? "Android" : ua ~ /iphone|ipad/ ? "iOS" : ua ~ /windows/ ? "Windows" : ua ~ /mac os/ ? "macOS" : "Linux"
    share[browser " on " os]++
    people++
    if ($4 != "-") {
        site = $4
        sub(/^https?:\/\/(www\.)?/, "", site)
        sub(/\/.*/, "", site)
        from[site]++
    }
}
END {
    for (s in share) printf "%-22s %6.2f%%\n", s, 100 * share[s] / people
    for (s in from) if (from[s] >= 10) print "referrer", s, from[s]
    print robots + 0, "requests by robots"
}
