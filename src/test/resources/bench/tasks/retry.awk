# The first attempt at the last split fails at its last record.
$1 == "last" { x = 1 / (ENVIRON["mapreduce_task_attempt_id"] !~ /_0$/) }
