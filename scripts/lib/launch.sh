# shellcheck shell=bash
# Runs a main class of this build. Source this file, then call launch.

# shellcheck source=scripts/lib/java.sh
. "$(dirname "${BASH_SOURCE[0]}")/java.sh"

# launch ROOT MODULE MAIN_CLASS [ARGUMENT...]
# Compiles the module and what it depends on if a source has changed, then replaces the shell with the JVM.
launch() {
  local root=$1 module=$2 main=$3
  shift 3
  require_java
  local target=$root/$module/target output
  if [[ ! -f $target/launch.stamp || ! -f $target/launch.classpath ||
    -n $(cd "$root" && find . \( -name target -o -name '.?*' \) -prune -o \
      \( -name pom.xml -o -path '*/src/main/*' \) -newer "$target/launch.stamp" -print) ]]; then
    echo "Building $module..." >&2
    # Stamped before the build, so that an edit made during it counts as a change.
    mkdir -p "$target"
    touch "$target/launch.started"
    if ! output=$(cd "$root" && mvn -B -ntp -pl "$module" -am compile dependency:build-classpath \
      -Dspotless.check.skip -DincludeScope=runtime -Dmdep.outputFile=target/launch.classpath 2>&1); then
      echo "$output" >&2
      exit 1
    fi
    mv "$target/launch.started" "$target/launch.stamp"
  fi
  exec "$JAVA" -cp "$target/classes:$(<"$target/launch.classpath")" "$main" "$@"
}
