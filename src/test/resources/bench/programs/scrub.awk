# input: access.log
$9 != 200 || $6 ~ /POST/ { sub(/\.[0-9]+ /, ".0 "); gsub(/"/, ""); print }
