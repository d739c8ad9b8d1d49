BEGIN { FS = "\t" }
{ if ($3 > 900 && $2 != "city7" && substr($5, 6, 2) == "12") print }
