# Builds a clone's jar if it is missing or older than its sources. The archive leaves this file out.
# bin/mrawk reads it into its own shell, so a jar that is up to date costs no fork. It uses that
# script's _home, _target, _jar, has_jar and fail.

# Whether a file or anything under it is newer than the jar, and no newer than the file $_now.
any_changed() {
  for _file; do
    [ "$_file" -nt "$_jar" ] && { [ -z "$_now" ] || [ ! "$_file" -nt "$_now" ]; } && return
    case $_file in
      *.java) ;;
      *) [ -d "$_file" ] && any_changed "$_file"/* && return ;;
    esac
  done
  return 1
}

# Directories count too, since only their times show that a file has gone.
sources_changed() {
  _now=${1-}
  any_changed "$_home/pom.xml" "$_home/docs/rules.md" "$_home/grammar" "$_home/src/main"
}

# Maven names its project on its JVM's command line.
maven_is_running() {
  cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\0' '\n' |
    LC_ALL=C sed -n 's/^-Dmaven\.multiModuleProjectDirectory=//p' | {
    while IFS= read -r _directory; do
      [ "$_directory" -ef "$_home" ] && exit 0
    done
    exit 1
  }
}

# Removes the old libraries and classes first, since Maven would keep those whose sources are gone.
run_maven() {
  echo "mrawk: $1; this takes a minute" >&2
  rm -rf "$_jar" "$_target/lib" "$_target/classes"
  mvn -q -B -f "$_home/pom.xml" -Dmaven.test.skip -Dno.archive package \
    </dev/null >"$_target/build.log" 2>&1 ||
    { rm -f "$_jar" "$_target/building"; cat "$_target/build.log" >&2; fail "the build failed"; }
}

# Several launchers may start together, so one builds while the others wait. The lock is the link
# target/building, which names the process that holds it.
build() {
  if has_jar && [ ! -h "$_target/building" ] && ! { [ -w "$_target" ] && command -v mvn >/dev/null; }; then
    printf 'mrawk: warning: %s is older than its sources; rebuilding it needs Maven and write access\n' "$_jar" >&2
    return
  fi
  command -v mvn >/dev/null || fail "$_jar is missing, and building it needs Maven"
  mkdir -p "$_target" || exit 2
  until ln -s $$ "$_target/building" 2>/dev/null; do
    _builder=$(readlink "$_target/building") || [ -w "$_target" ] || fail "cannot write to $_target"
    [ -z "$_builder" ] || kill -0 "$_builder" 2>/dev/null ||
      [ "$(readlink "$_target/building")" != "$_builder" ] || rm -f "$_jar" "$_target/building"
    sleep 1
  done
  if ! has_jar && maven_is_running; then
    echo "mrawk: waiting for the Maven build that is under way" >&2
    while ! has_jar && maven_is_running; do sleep 1; done
  fi
  # A source that is dated in the future would be newer than every jar, so it does not count.
  touch "$_target/now"
  if ! has_jar; then
    run_maven "building the jar on first use"
  elif sources_changed "$_target/now" && ! maven_is_running; then
    run_maven "rebuilding the jar, as its sources have changed"
  fi
  rm -f "$_target/now" "$_target/building"
}

{ has_jar && [ ! -h "$_target/building" ] && ! sources_changed; } || build
