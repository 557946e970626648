# shellcheck shell=bash
# Sourced by every script: installs missing dependencies, and builds a CMake preset.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/toolchain.sh
source "$root/scripts/lib/toolchain.sh"

require_build_tools() {
    require_debian libc6-dev:/usr/include/stdio.h binutils:ar ninja-build:ninja \
        pkg-config:pkg-config libmicrohttpd-dev:libmicrohttpd.pc libcjson-dev:libcjson.pc
    require_gcc
    require_cmake
}

require_test_tools() {
    require_build_tools
    require_debian libcmocka-dev:cmocka.pc libcurl4-openssl-dev:libcurl.pc
}

install_node_modules() {
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        (cd "$root" && npm ci --no-audit --no-fund >&2)
}

require_node_modules() {
    require_node
    run_exclusively npm install_node_modules
}

# run_quietly COMMAND...: prints the output of COMMAND only if it fails.
run_quietly() {
    local output
    output=$("$@" 2>&1) || fail "$output"
}

configure_and_build() (
    local configure=(cmake --preset "$1" "${@:3}")
    cd "$root"
    # A cache from another compiler or generator cannot be reused.
    "${configure[@]}" &>/dev/null || run_quietly "${configure[@]}" --fresh
    run_quietly cmake --build --preset "$1" --parallel "$(nproc)" ${2:+--target "$2"}
)

# build_preset PRESET TARGET [CMAKE OPTION]...: an empty TARGET means the preset's own targets.
build_preset() {
    run_exclusively "$1" configure_and_build "$@"
}

# build_program [CMAKE OPTION]...: builds everything that `cmake --install build` installs.
# shellcheck disable=SC2120
build_program() {
    require_build_tools
    build_preset release installable "$@"
}

# build_tests PRESET: builds the program and its tests, with warnings as errors.
build_tests() {
    require_test_tools
    build_preset "$1" "" -DBUILD_TESTING=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
}
