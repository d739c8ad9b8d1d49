{ print $1 "\t" $3 }
