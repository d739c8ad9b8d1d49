# Turns "shop, item, amount" into "shop, amount, item", and counts the refunds that it leaves out.
BEGIN { FS = OFS = "\t" }
NF != 3 { print "line " NR " has " NF " fields" > "/dev/stderr"; exit 1 }
$3 < 0 { print "reporter:counter:sales,refunds,1" > "/dev/stderr"; next }
{ print $1, $3, $2 }
