# input: access.log
!seen[$1 " " $9 " " substr($4, 2, 2)]++
