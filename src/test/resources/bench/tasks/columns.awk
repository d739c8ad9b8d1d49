BEGIN { FS = "\t" }
{ print $1 "\t" $2 "\t" $3 "\t" $4 }
