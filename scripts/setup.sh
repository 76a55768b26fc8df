#!/bin/sh
# Usage: setup.sh GROUP...
# Installs the missing packages of those groups of packages.txt with apt, or else names them.
# "build" brings "witness" and "as" too, and "test" brings "extra", but neither fails for want of
# those. If ONLY_ARCH names an architecture, "as" has just the assembler that it needs.
set -eu

list=$(dirname "$0")/packages.txt
isa=$(dirname "$0")/../isa
python=${PYTHON:-/usr/bin/python3}
updated=${BUILD:-build}/apt-updated
known=$(mktemp)
trap 'rm -f "$known"' EXIT
groups=" $* "
case $groups in *" build "*) groups="$groups witness as " ;; esac
case $groups in *" test "*) groups="$groups extra " ;; esac

# An architecture's file, and the files that it includes.
description() {
    cat "$1"
    sed -n 's/^include *= *//p' "$1" | while read -r name; do
        for file in "$(dirname "$1")/$name" "$isa/$name"; do
            [ ! -f "$file" ] || { description "$file" && break; }
        done
    done
}

is_needed_assembler() {
    [ -n "${ONLY_ARCH:-}" ] || return 0
    for file in "$ONLY_ARCH" "$isa/$ONLY_ARCH.ini" \
        "$(grep -lE "^aliases =.* $ONLY_ARCH( |\$)" "$isa"/*.ini | head -n 1)"; do
        [ ! -f "$file" ] || { description "$file" | grep -qx "package *= *$1" && return 0; }
    done
    return 1
}

has_apt() {
    command -v apt-get && command -v dpkg-query
} >/dev/null

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

is_present() {
    name=${1#*:}
    case $1 in
    command:*) command -v "$name" ;;
    library:*) pkg-config --exists "$name" ;;
    header:*) echo "#include <$name>" | cc -DPACKAGE -E - ;;
    python:*) "$python" -c "import $name" ;;
    file:*) test -e "$name" ;;
    esac
} >/dev/null 2>&1

is_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# The first of a|b that apt knows, in its highest version. A virtual package does not count.
offered() {
    echo "$1" | tr '|' '\n' | while read -r choice; do
        grep -x "$(echo "$choice" | sed 's/\*/[0-9][0-9]*/')" "$known" | sort -V | tail -n 1
    done | head -n 1
}

can_install() {
    has_apt && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }
}

# Sets $required and $optional to what is missing, and $wanted to the part that apt can supply.
find_missing() {
    required='' optional='' wanted=''
    if has_apt; then apt-cache pkgnames >"$known" || true; fi
    while read -r group choices sign; do
        case $groups in *" ${group:-none} "*) ;; *) continue ;; esac
        [ "$group" != as ] || is_needed_assembler "$choices" || continue
        package=$(offered "$choices")
        # A sign cannot tell a partial compiler or a second LLVM, but does for the tests' tools.
        case ${package:+$group} in
        '' | test | extra | lint) ! { is_present "$sign" || is_installed "$package"; } || continue ;;
        *) ! is_installed "$package" || continue ;;
        esac
        wanted="$wanted${package:+ $package}"
        case $group in
        witness | as | extra) optional="$optional ${package:-$choices}" ;;
        *) required="$required ${package:-$choices}" ;;
        esac
    done <"$list"
}

apt_install() {
    # shellcheck disable=SC2086 # a list of words
    [ -z "$1" ] || as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $1 >/dev/null
}

# Debian starts the daemons of Slurm at once, and at each boot. The tests start their own.
stop_new_daemons() {
    for package in $1; do
        case $package in munge | slurmctld | slurmd) ;; *) continue ;; esac
        as_root service "$package" stop || true
        as_root update-rc.d "$package" disable || true
    done
} >/dev/null 2>&1

find_missing

# Stale or absent lists hide a newer LLVM, so a new build folder updates them even if nothing
# seems to be missing.
if can_install && { [ -n "$required$wanted" ] || [ ! -e "$updated" ]; }; then
    echo "Updating apt's lists, to look for missing packages and the newest LLVM."
    if as_root apt-get update -qq; then
        mkdir -p "$(dirname "$updated")"
        touch "$updated"
    else
        echo "apt-get update failed; trying its old lists." >&2
    fi
    find_missing
fi

if can_install && [ -n "$wanted" ]; then
    echo "Installing with apt-get:$wanted"
    if ! apt_install "$wanted"; then
        # One package that apt cannot supply must not keep the others out.
        for package in $wanted; do apt_install "$package" || true; done
    fi
    stop_new_daemons "$required"
    find_missing
fi

if [ -n "$optional" ]; then
    echo "Going on without these optional packages (Debian's names):$optional" >&2
fi
if [ -n "$required" ]; then
    echo "Install these first, as root (Debian's names):$required" >&2
    exit 2
fi
