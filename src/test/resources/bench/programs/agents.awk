# input: access.log
BEGIN { FS = "\"" }
{ hits[$6]++; split($3, reply, " "); bytes[$6] += reply[2] }
END { for (agent in hits) printf "%s\t%d\t%.1f\n", agent, hits[agent], bytes[agent] / hits[agent] }
