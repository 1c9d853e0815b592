# shellcheck shell=bash
# How servers.sh gets a server from each package manager, without root. For a manager M:
#
#   has_M                           whether this machine has it
#   describe_M PREFIX               what an install will touch, for the user
#   install_with_M PRODUCT PREFIX   makes PREFIX/bin/PRODUCT-server, for the product redis or valkey
#
# An install runs in a subshell and as a condition, where "set -e" has no effect: check each step.

# conda-forge leads because it has current versions of both products on every platform.
# shellcheck disable=SC2034
PACKAGE_MANAGERS='conda apt dnf brew'

# Prints the clients. Their shell hooks often leave them off the PATH, and set these variables.
_conda_clients() {
  type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | awk '!seen[$0]++'
}

has_conda() { [ -n "$(_conda_clients)" ]; }

describe_conda() { echo "from conda-forge into $1"; }

install_with_conda() {
  local client
  while IFS= read -r client; do
    "$client" create --yes --quiet --prefix "$2" --override-channels --channel conda-forge \
      "$1-server>=7" </dev/null && return 0
    rm -rf "$2"
  done < <(_conda_clients)
  return 1
}

has_apt() { type -P apt-get >/dev/null && type -P dpkg >/dev/null; }

describe_apt() { echo "with apt, unpacked into $1"; }

install_with_apt() {
  local package
  mkdir -p "$2/downloads" && cd "$2/downloads" || return 1
  if [ -z "$(apt-get indextargets)" ]; then
    _apt_download_afresh "$1" || return 1
  else
    # Lists that lack the package would still lack it after an update, but old ones may name withdrawn files.
    apt-cache show "$1-server" >/dev/null || return 1
    _apt_download "$1" || _apt_download_afresh "$1" || return 1
  fi
  for package in ./*.deb; do
    dpkg -x "$package" "$2/root" || return 1
  done
  _add_launcher "$1" "$2"
}

# _apt_download PRODUCT [APT_OPTION...]: fetches the server, and whatever it needs that is not installed.
_apt_download() {
  local product=$1 plan
  shift
  plan=$(apt-get "$@" --simulate --no-install-recommends install "$product-server") || return 1
  # The program itself is in the tools package, so take that even if the system has it.
  printf '%s\nInst %s-server\nInst %s-tools\n' "$plan" "$product" "$product" |
    awk '$1 == "Inst" && !seen[$2]++ { print $2 }' | xargs apt-get "$@" download
}

# Downloads by package lists of our own, because only root may update the system's.
_apt_download_afresh() {
  mkdir -p lists/partial cache || return 1
  cat >apt.conf <<CONF
Dir::State::Lists "$PWD/lists";
Dir::Cache "$PWD/cache";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF
  # One broken source fails the update, though the others may have what we need.
  apt-get --config-file apt.conf update || true
  _apt_download "$1" --config-file apt.conf
}

has_dnf() { type -P dnf >/dev/null; }

describe_dnf() { echo "with dnf, unpacked into $1"; }

install_with_dnf() {
  local package
  mkdir -p "$2/downloads" "$2/root" && cd "$2/downloads" || return 1
  dnf --assumeyes download --resolve --arch "$(uname -m)" --arch noarch "$1" || return 1
  for package in ./*.rpm; do
    # Minimal systems have rpm2archive but no cpio.
    if type -P cpio >/dev/null; then
      rpm2cpio "$package" | (cd "$2/root" && cpio -idmu) || return 1
    else
      rpm2archive - <"$package" | tar -xzf - -C "$2/root" || return 1
    fi
  done
  _add_launcher "$1" "$2"
}

has_brew() { type -P brew >/dev/null; }

describe_brew() { echo "with Homebrew, into its own prefix and linked from $1"; }

install_with_brew() {
  local keg
  keg=$(brew --prefix "$1") || return 1
  # Unlinked, because the two formulae claim the same program names.
  [ -x "$keg/bin/$1-server" ] || brew install --skip-link "$1" || return 1
  mkdir -p "$2/bin" && ln -s "$keg/bin/$1-server" "$2/bin/"
}

# _add_launcher PRODUCT PREFIX: runs the server in PREFIX/root with the libraries unpacked beside it.
_add_launcher() {
  local launcher=$2/bin/$1-server
  cd "$2" && rm -rf downloads && mkdir bin || return 1
  cat >"$launcher" <<'LAUNCHER' || return 1
#!/bin/sh
root=$(dirname "$0")/../root
for directory in "$root"/usr/lib/*-linux-* "$root"/lib/*-linux-* "$root"/usr/lib64 "$root"/usr/lib; do
  if [ -d "$directory" ]; then LD_LIBRARY_PATH=$directory${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; fi
done
export LD_LIBRARY_PATH
# With exec the server keeps this pid, which is the one that the testkit signals.
exec "$root/usr/bin/$(basename "$0")" "$@"
LAUNCHER
  chmod +x "$launcher"
}
