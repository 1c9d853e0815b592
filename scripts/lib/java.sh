# shellcheck shell=bash
# Checks for the build's tools. Source this file, then call require_java.

# Returns 1, saying what to install, unless there are Maven and a JDK of version 25 or later.
# Sets JAVA to that JDK's launcher: as for Maven, JAVA_HOME wins over the PATH.
require_java() {
  local bin=${JAVA_HOME:+$JAVA_HOME/bin/} output pattern='javac (([0-9]+)[0-9._]*)'
  local remedy="Install a JDK of version 25 or later, and put it on the PATH or in JAVA_HOME."
  if ! output=$("${bin}javac" -version 2>&1) || ! [[ $output =~ $pattern ]]; then
    echo "Found no JDK: ${bin}javac does not run. $remedy" >&2
    return 1
  fi
  if [ "${BASH_REMATCH[2]}" -lt 25 ]; then
    echo "The JDK is version ${BASH_REMATCH[1]}. $remedy" >&2
    return 1
  fi
  if ! type -P mvn >/dev/null; then
    echo "Found no mvn on the PATH. Install Maven 3.10 or later." >&2
    return 1
  fi
  # shellcheck disable=SC2034
  JAVA=${bin}java
}
