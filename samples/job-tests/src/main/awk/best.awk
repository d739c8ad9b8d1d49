# A shop's sales arrive largest first, so its first two are its best.
BEGIN { FS = OFS = "\t" }
$1 "" != shop { shop = $1 ""; rank = 0 }
++rank <= 2 { print shop, $3, $2 }
