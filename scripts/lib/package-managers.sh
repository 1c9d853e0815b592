# shellcheck shell=bash
# How servers.sh gets a server from each package manager, without root. For a manager M:
#
#   has_M                           whether this machine has it
#   describe_M PREFIX               what an install will touch, for the user
#   install_with_M PRODUCT PREFIX   puts the programs of redis, valkey or postgresql in PREFIX/bin
#
# An install runs in a subshell and as a condition, where "set -e" has no effect: check each step.

# conda-forge leads because it has current versions of every product on every platform.
# shellcheck disable=SC2034
PACKAGE_MANAGERS='conda apt dnf brew'

# programs_of PRODUCT: the server first, and then what it needs beside it.
programs_of() {
  if [ "$1" = postgresql ]; then echo postgres initdb; else echo "$1-server"; fi
}

# _packages_of MANAGER PRODUCT
_packages_of() {
  case $1:$2 in
    conda:postgresql) echo 'postgresql>=14' ;;
    conda:*) echo "$2-server>=7" ;;
    apt:postgresql) echo postgresql ;;
    # The program itself is in the tools package.
    apt:*) echo "$2-server $2-tools" ;;
    dnf:postgresql) echo postgresql-server ;;
    brew:postgresql) echo postgresql@17 ;;
    *) echo "$2" ;;
  esac
}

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
      "$(_packages_of conda "$1")" </dev/null && return 0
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
    _packages_of apt "$1" | xargs apt-cache show >/dev/null || return 1
    _apt_download "$1" || _apt_download_afresh "$1" || return 1
  fi
  for package in ./*.deb; do
    dpkg -x "$package" "$2/root" || return 1
  done
  _add_launcher "$1" "$2"
}

# _apt_download PRODUCT [APT_OPTION...]: fetches the server, and whatever it needs that is not installed.
_apt_download() {
  local packages plan
  packages=$(_packages_of apt "$1")
  shift
  plan=$(xargs apt-get "$@" --simulate --no-install-recommends install <<<"$packages") || return 1
  # The product's own packages are taken even if the system has them.
  { echo "$plan" && xargs -n 1 echo Inst <<<"$packages"; } |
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
  dnf --assumeyes download --resolve --arch "$(uname -m)" --arch noarch "$(_packages_of dnf "$1")" || return 1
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
  local formula keg program
  formula=$(_packages_of brew "$1")
  keg=$(brew --prefix "$formula") || return 1
  # Unlinked, because Redis and Valkey claim the same program names.
  [ -d "$keg/bin" ] || brew install --skip-link "$formula" || return 1
  for program in $(programs_of "$1"); do
    mkdir -p "$2/bin" && ln -s "$keg/bin/$program" "$2/bin/" || return 1
  done
}

# _add_launcher PRODUCT PREFIX: runs the programs in PREFIX/root with the libraries unpacked beside them.
_add_launcher() {
  local launcher=$2/launcher program
  cd "$2" && rm -rf downloads && mkdir bin || return 1
  cat >"$launcher" <<'LAUNCHER' || return 1
#!/bin/sh
root=$(dirname "$0")/../root
for directory in "$root"/usr/lib/*-linux-* "$root"/lib/*-linux-* "$root"/usr/lib64 "$root"/usr/lib; do
  if [ -d "$directory" ]; then LD_LIBRARY_PATH=$directory${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; fi
done
export LD_LIBRARY_PATH
# With exec the server keeps this pid, which is the one that the testkit signals.
for program in "$root"/usr/lib/postgresql/*/bin/"${0##*/}" "$root/usr/bin/${0##*/}"; do
  if [ -x "$program" ]; then exec "$program" "$@"; fi
done
exit 127
LAUNCHER
  chmod 755 "$launcher" || return 1
  for program in $(programs_of "$1"); do
    ln -s ../launcher "$2/bin/$program" || return 1
  done
}
