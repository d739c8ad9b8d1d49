# Lists the licence of each jar that mrawk.jar bundles or that lies in lib, as its POM states it.
# The input is the project's pom.xml, and these variables are set:
#   repository  Maven's local repository
#   jars        the paths there of all the project's dependencies, with commas between them
#   lib         the same for the files in lib, relative to that folder
#   lowering    the path of JvmDowngrader's jar, which the build uses as a tool

@load "fnmatch"
@load "readfile"

BEGIN {
  # These jars' POMs name no licence, so it is taken from the headers of their sources.
  STATED_ELSEWHERE["javax.servlet.jsp:jsp-api"] = "    CDDL 1.0 <https://opensource.org/license/cddl-1-0>\n"
}

/<artifactSet>/, /<\/artifactSet>/ {
  if (element($0, "include") != "") {
    shaded[element($0, "include")]
  }
}

# These are bundled without being dependencies.
split(element($0, "extraArtifact"), id, ":") == 3 {
  extra[$0] = folder(id[1], id[2], id[3]) "/" id[2] "-" id[3] ".jar"
}

END {
  PROCINFO["sorted_in"] = "@val_str_asc"
  split(jars, paths, ",")
  print "The build makes this list from the libraries' POMs. Where a POM names several licences, the"
  print "library's own terms say whether they are a choice. See NOTICE too."
  print "\nBundled in mrawk.jar, in whole or in part\n"
  for (i in paths) {
    by_name[gensub(/.*\//, "", 1, paths[i])] = paths[i]
    if (is_shaded(paths[i])) {
      describe(paths[i], "")
    }
  }
  for (i in extra) {
    describe(extra[i], "")
  }
  describe(lowering, "")
  print "\nIn the archive's lib folder, unchanged\n"
  split(lib, files, ",")
  for (i in files) {
    describe(by_name[gensub(/.*\//, "", 1, files[i])], files[i] ", from ")
  }
}

function is_shaded(jar,    id, pattern) {
  identify(jar, id)
  for (pattern in shaded) {
    if (fnmatch(pattern, id[1] ":" id[2], 0) == 0) {
      return 1
    }
  }
  return 0
}

function folder(group, artifact, version) {
  return repository "/" gensub(/\./, "/", "g", group) "/" artifact "/" version
}

# Fills id with the group, artifact and version, which a jar's place in the repository gives.
function identify(jar, id) {
  match(substr(jar, length(repository) + 2), /(.*)\/([^\/]+)\/([^\/]+)\/[^\/]+/, id)
  gsub(/\//, ".", id[1])
}

function describe(jar, label,    id, text) {
  identify(jar, id)
  text = licences(id[1], id[2], id[3])
  text = text != "" ? text : STATED_ELSEWHERE[id[1] ":" id[2]]
  if (text == "") {
    print "No licence is known for " label jar ". Add it to src/dist/licences.awk." > "/dev/stderr"
    exit 1
  }
  printf "  %s%s:%s:%s\n%s", label, id[1], id[2], id[3], text
}

# A line for each licence. A POM that names none has those of its parent.
function licences(group, artifact, version,    pom, count, entries, i, url, text, parent) {
  pom = readfile(folder(group, artifact, version) "/" artifact "-" version ".pom")
  gsub(/<!--([^-]|-[^-])*-->/, "", pom)
  count = split(element(pom, "licenses"), entries, "</license>")
  for (i = 1; i < count; i++) {
    url = element(entries[i], "url")
    text = text "    " element(entries[i], "name") (url == "" ? "" : " <" url ">") "\n"
  }
  parent = element(pom, "parent")
  if (text != "" || parent == "") {
    return text
  }
  return licences(element(parent, "groupId"), element(parent, "artifactId"), element(parent, "version"))
}

# What the first element of this name holds, on one line.
function element(xml, name,    start, text) {
  start = index(xml, "<" name ">")
  text = start ? substr(xml, start + length(name) + 2) : ""
  text = substr(text, 1, index(text, "</" name ">") - 1)
  gsub(/[[:space:]]+/, " ", text)
  gsub(/^ | $/, "", text)
  return text
}
