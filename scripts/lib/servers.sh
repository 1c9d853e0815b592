# shellcheck shell=bash
# Finds or installs the servers that the scripts run. Source this file, then call require_server,
# require_valkey or require_postgres. They write to standard error only. Keep to bash 3.2, which macOS ships.

# shellcheck source=scripts/lib/package-managers.sh
. "$(dirname "${BASH_SOURCE[0]}")/package-managers.sh"

SERVERS_DIR="$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/.servers"

# Exports REDJAY_TESTKIT_SERVER, the path of a Redis or Valkey server of version 7 or later.
# Returns 1 if there is none to be had, and 2 if the variable names something else.
require_server() {
  _require REDJAY_TESTKIT_SERVER 'Redis or Valkey server of version 7 or later' redis valkey
}

# Exports REDJAY_TESTKIT_VALKEY, the path of a Valkey server. Returns as require_server does.
require_valkey() {
  _require REDJAY_TESTKIT_VALKEY 'Valkey server of version 7 or later' valkey
}

# Exports REDJAY_TESTKIT_POSTGRES, the path of PostgreSQL's server. Returns as require_server does.
require_postgres() {
  # Root runs it as nobody, who may not be able to read this checkout.
  local SERVERS_DIR=$SERVERS_DIR PATH=$PATH directory
  if [ "$(id -u)" = 0 ]; then SERVERS_DIR=/var/cache/redjay; fi
  for directory in /usr/lib/postgresql/*/bin; do PATH=$PATH:$directory; done
  _require REDJAY_TESTKIT_POSTGRES 'PostgreSQL server' postgresql
}

# _require VARIABLE TITLE PRODUCT...
_require() {
  local variable=$1 title=$2 server
  shift 2
  if [ -n "${!variable:-}" ]; then
    server=$(_named_server "${!variable}" "$1") || {
      echo "Set $variable to a $title, or unset it." >&2
      return 2
    }
  elif ! server=$(_present_server "$@" || _installed_server "$@"); then
    echo "Found no $title, and could not install one with conda-forge, apt," \
      "dnf or Homebrew. Put one on the PATH, or set $variable to its path." >&2
    return 1
  fi
  export "$variable=$server"
}

_server_of() { programs_of "$1" | cut -d ' ' -f 1; }

# _named_server NAME_OR_PATH PRODUCT: prints an absolute path, since tests run in other directories.
_named_server() {
  local server
  server=$(type -P -- "$1") || server=$1
  case $server in /*) ;; *) server=$PWD/$server ;; esac
  _is_usable "$server" "$2" && echo "$server"
}

# _present_server PRODUCT...: prints the first usable server on the PATH, else from an earlier install.
_present_server() {
  local product server
  while IFS= read -r server; do
    if [ -e "$server" ] && _named_server "$server" "$1"; then return 0; fi
  done < <(
    for product in "$@"; do type -aP "$(_server_of "$product")" || true; done
    for product in "$@"; do printf '%s\n' "$SERVERS_DIR"/*/bin/"$(_server_of "$product")"; done
  )
  return 1
}

# _installed_server PRODUCT...: tries each package manager in turn, and prints the server that it got.
_installed_server() {
  local manager product prefix log
  for manager in $PACKAGE_MANAGERS; do
    "has_$manager" || continue
    for product in "$@"; do
      prefix=$SERVERS_DIR/$product-$manager
      log=$prefix.log
      mkdir -p "$SERVERS_DIR" || return 1
      rm -rf "$prefix"
      echo "Installing $product $("describe_$manager" "$prefix")" >&2
      if ("install_with_$manager" "$product" "$prefix") </dev/null >"$log" 2>&1 &&
        _is_usable "$prefix/bin/$(_server_of "$product")" "$product"; then
        rm -f "$log"
        echo "$prefix/bin/$(_server_of "$product")"
        return 0
      fi
      echo "That gave no usable server: see $log" >&2
      rm -rf "$prefix"
    done
  done
  return 1
}

# _is_usable PROGRAM PRODUCT: says why not, if it is not. Valkey may stand in for Redis, but not the reverse.
_is_usable() {
  local output pattern=' v=(([0-9]+)\.[^ ]+)'
  if [ ! -f "$1" ] || [ ! -x "$1" ]; then
    echo "$1 is not an executable file." >&2
  elif [ "$2" = postgresql ]; then
    "$(dirname "$1")/initdb" --version >/dev/null </dev/null && return 0
    echo "$1 has no working initdb beside it." >&2
  elif ! output=$("$1" --version 2>&1 </dev/null) || ! [[ $output =~ $pattern ]]; then
    echo "$1 does not report a server version: $output" >&2
  elif [ "${BASH_REMATCH[2]}" -lt 7 ]; then
    echo "$1 is version ${BASH_REMATCH[1]}, older than 7.0." >&2
  elif [ "$2" = valkey ] && [[ $output == Redis* ]]; then
    echo "$1 is Redis, not Valkey." >&2
  else
    return 0
  fi
  return 1
}
