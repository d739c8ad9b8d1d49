# input: variants.vcf
# Missing calls, heterozygosity and mean depth of each sample.
BEGIN { FS = OFS = "\t" }
/^##/ { next }
/^#CHROM/ { for (i = 10; i <= NF; i++) sample[i] = $i; next }
$7 == "PASS" {
    sites++
    for (i = 10; i <= NF; i++) {
        split($i, f, ":")
        if (f[1] == "./.") { missing[i]++; continue }
        if (f[1] == "0/1" || f[1] == "0|1") het[i]++
        else if (f[1] == "1/1") hom[i]++
        depth[i] += f[3]
    }
}
END {
    for (i in sample)
        print sample[i], missing[i] / sites, het[i] + 0, hom[i] + 0, depth[i] / (sites - missing[i])
}
