# input: variants.vcf
# A table of rare coding variants, with the transition to transversion ratio.
BEGIN { FS = OFS = "\t" }
!/^#/ {
    delete info
    n = split($8, parts, ";")
    for (i = 1; i <= n; i++) {
        if (split(parts[i], kv, "=") == 2) info[kv[1]] = kv[2]
        else info[parts[i]] = 1
    }
    if (length($4) == 1 && length($5) == 1) {
        if (($4 $5) ~ /^(AG|GA|CT|TC)$/) ts++; else tv++
    }
    split(info["ANN"], ann, "|")
    if ($6 >= 30 && info["AF"] < 0.05 && info["DP"] > 500 && ann[2] != "intron") {
        chrom = $1
        sub(/^chr/, "", chrom)
        print chrom, $2 - 1, $2, $4 ">" $5, ann[3], ann[2], info["AF"], ("DB" in info ? "known" : "novel")
    }
}
END { printf "Ts/Tv %.3f\n", ts / tv }
