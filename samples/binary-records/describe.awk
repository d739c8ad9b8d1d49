# A record is KEY<tab>VALUE, with \\ \t \n \r and \0 in place of those bytes.
BEGIN { FS = OFS = "\t" }
{
    value = $2
    newlines = nuls = 0
    while (match(value, /\\./)) {
        escape = substr(value, RSTART + 1, 1)
        newlines += escape == "n"
        nuls += escape == "0"
        value = substr(value, RSTART + 2)
    }
    gsub(/\\./, "?", $2)
    print $1, length($2) " bytes, " newlines " LF, " nuls " NUL"
}
