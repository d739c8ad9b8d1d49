# mrawk: role mapper
BEGIN { OFS = "\t" }
$1 != "region" { print $1, $2 }
