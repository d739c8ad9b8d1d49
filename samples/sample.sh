# Shared by the samples' run scripts, which source it from their own directory.

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

stream() {
  ../../bin/mrawk stream "$@"
}

# Prints each part file of a job's output under its name.
show() {
  for part in "$1"/part-*; do
    echo "== ${part##*/}"
    cat "$part"
  done
}
