# Sales by region. The same script runs on a laptop and as a job.
BEGIN { FS = OFS = "\t"; print "region", "sales", "best sale" }
{ total[$1] += $4 }
$4 > best[$1] { best[$1] = $4; item[$1] = $2 }
END { for (region in total) printf "%s\t%.2f\t%s\n", region, total[region], item[region] }
