# What the scripts in this folder share.

# find_java RELEASE: prints the home of that Java, which it installs if need be.
find_java() {
  local named=JAVA$1_HOME home
  for home in "${!named:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*; do
    if [ -x "$home/bin/javac" ] && grep -qsE "^JAVA_VERSION=\"(1\.)?$1[.\"]" "$home/release"; then
      echo "$home"
      return
    fi
  done
  if [ "$1" -lt 17 ]; then
    "$(dirname "${BASH_SOURCE[0]}")/old-java" "$1"
    return
  fi
  home=${XDG_CACHE_HOME:-$HOME/.cache}/mrawk-ci/jdk$1
  [ -x "$home/lib/jvm/bin/javac" ] ||
    micromamba create -q -y -p "$home" --override-channels -c conda-forge "openjdk=$1" >&2 ||
    { echo "cannot find or install JDK $1; set $named" >&2; return 1; }
  echo "$home/lib/jvm"
}
