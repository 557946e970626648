# shellcheck shell=bash
# Installs packages from Debian and from conda-forge. Sourced by setup.sh.
tools_directory=${root:?}/build-tools
PATH=$PATH:/usr/sbin:/sbin

# fail MESSAGE...
fail() {
    echo "$*" >&2
    exit 1
}

has_command() {
    command -v "$1" >/dev/null
}

run_as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# run_exclusively LOCK COMMAND...: serializes the scripts that run at the same time.
run_exclusively() {
    mkdir -p "$tools_directory"
    (
        flock 9
        "${@:2}" 9>&-
    ) 9>"$tools_directory/$1.lock"
}

# update_package_index PACKAGE...
update_package_index() {
    has_command apt-get || fail "apt-get was not found. Install the equivalents of Debian's $*."
    echo "Installing $*" >&2
    run_as_root apt-get update -qq >&2
}

install_debian_packages() {
    update_package_index "$@"
    run_as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "$@" >&2
}

# require_debian PACKAGE[:COMMAND | :MODULE.pc | :/FILE]...
# Installs each PACKAGE whose command, pkg-config module or file (by default, whose entry in dpkg's
# database) is missing.
require_debian() {
    local entry missing=()
    for entry; do
        case $entry in
        *:/*) [[ -e ${entry#*:} ]] ;;
        *:*.pc) pkg-config --exists "$(basename "${entry#*:}" .pc)" 2>/dev/null ;;
        *:*) has_command "${entry#*:}" ;;
        *) [[ $(dpkg-query -W -f '${db:Status-Status}' "$entry" 2>/dev/null) == installed ]] ;;
        esac || missing+=("${entry%%:*}")
    done
    ((${#missing[@]} == 0)) || run_exclusively apt install_debian_packages "${missing[@]}"
}

extract_debian_package() {
    update_package_index "$1"
    cd "$tools_directory" || return
    apt-get download -qq "$1" >&2
    dpkg-deb --extract "$1"_*.deb .
    rm "$1"_*.deb
}

# require_extracted PACKAGE COMMAND
# Puts COMMAND on PATH without installing PACKAGE, whose installation would start a service.
require_extracted() {
    PATH=$PATH:$tools_directory/usr/bin:$tools_directory/usr/sbin
    has_command "$2" || run_exclusively apt extract_debian_package "$1"
}

# require_micromamba SPECIFICATION...: names the packages in its error message.
require_micromamba() {
    has_command micromamba && return
    if has_command apt-get; then
        run_exclusively apt update_package_index micromamba
        apt-cache show micromamba &>/dev/null && require_debian micromamba && return
    fi
    fail "This needs $* from conda-forge, and micromamba was found neither on PATH nor in apt." \
        "Install micromamba (https://mamba.readthedocs.io, \"Micromamba Installation\")," \
        "or put that version of the program on PATH, and run this script again."
}

# create_conda_environment PREFIX SPECIFICATION...
create_conda_environment() {
    local prefix=$1 record=$1/specifications
    shift
    [[ ! -f $record || $(<"$record") != "$*" ]] || return 0
    require_micromamba "$@"
    echo "Installing $* in $prefix" >&2
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
        "$@" >&2
    echo "$*" >"$record"
}

# require_conda NAME SPECIFICATION...: installs conda-forge's packages in $tools_directory/NAME.
require_conda() {
    run_exclusively "$1" create_conda_environment "$tools_directory/$1" "${@:2}"
}

# link_commands EXECUTABLE...: puts these first on PATH, without the rest of their directory.
link_commands() {
    mkdir -p "$tools_directory/bin"
    ln --symbolic --force "$@" "$tools_directory/bin"
    hash -r
}
PATH=$tools_directory/bin:$PATH
