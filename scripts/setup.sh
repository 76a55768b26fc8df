#!/bin/sh
# Usage: setup.sh GROUP...
# On Debian 12, installs the missing packages of those groups of packages.txt. Elsewhere, names them.
# The group "build" brings the decoders and assemblers too, but never fails for want of one.
set -eu

list=$(dirname "$0")/packages.txt
python=${PYTHON:-/usr/bin/python3}
updated=${BUILD:-build}/apt-updated
groups=" $* "
case $groups in *" build "*) groups="$groups witness " ;; esac

on_debian_12() {
    grep -qx 'ID=debian' /etc/os-release && grep -qx 'VERSION_ID="12"' /etc/os-release
} 2>/dev/null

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

newest_offered() {
    pattern=$(echo "$1" | sed 's/\*/[0-9][0-9]*/')
    apt-cache pkgnames "${1%%\**}" | grep -x "$pattern" | sort -V | tail -n 1
}

can_install() {
    on_debian_12 && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }
}

# Sets $required and $optional.
find_missing() {
    required='' optional=''
    while read -r group package sign; do
        case $groups in *" ${group:-none} "*) ;; *) continue ;; esac
        if on_debian_12 && [ "$group" != test ] && [ "$group" != lint ]; then
            case $package in *\**) package=$(newest_offered "$package") ;; esac
            if [ -z "$package" ] || is_installed "$package"; then continue; fi
        elif is_present "$sign"; then
            continue
        fi
        if [ "$group" = witness ]; then optional="$optional $package"; else required="$required $package"; fi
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
if can_install && { [ -n "$required$optional" ] || [ ! -e "$updated" ]; }; then
    echo "Updating apt's lists, to look for missing packages and the newest LLVM."
    if as_root apt-get update -qq; then
        mkdir -p "$(dirname "$updated")"
        touch "$updated"
    else
        echo "apt-get update failed; trying its old lists." >&2
    fi
    find_missing
fi

if can_install && [ -n "$required$optional" ]; then
    echo "Installing with apt-get:$required$optional"
    if ! apt_install "$required$optional"; then
        # One package that apt cannot supply must not keep the others out.
        for package in $required $optional; do apt_install "$package" || true; done
    fi
    stop_new_daemons "$required"
    find_missing
fi

if [ -n "$optional" ]; then
    echo "Going on without these decoders and assemblers (Debian's names):$optional" >&2
fi
if [ -n "$required" ]; then
    echo "Install these first, as root (Debian's names):$required" >&2
    exit 2
fi
