# shellcheck shell=bash
# Checks the versions of GCC, CMake and Node.js, and installs conda-forge's where the machine's are
# too old. Sourced by setup.sh.
: "${tools_directory:?}"

# has_version MINIMUM COMMAND...: whether the first version that COMMAND prints is at least MINIMUM.
has_version() {
    [[ $("${@:2}" 2>/dev/null) =~ [0-9]+(\.[0-9]+)* ]] &&
        printf '%s\n' "$1" "${BASH_REMATCH[0]}" | sort --version-sort --check=quiet
}

# conda-forge's GCC targets a sysroot of its own, and adds its library directory to the run path of
# every program. This one uses the machine's headers and libraries, multiarch directories included,
# and adds the run path only for the sanitizers' libraries.
install_gcc() {
    local prefix=$tools_directory/gcc machine compiler specs
    machine=$(uname -m)
    case $machine in
    x86_64) require_conda gcc gcc_impl_linux-64=16 ;;
    *) require_conda gcc "gcc_impl_linux-$machine=16" ;;
    esac
    compiler=$prefix/bin/$machine-conda-linux-gnu-gcc
    specs=$("$compiler" -print-file-name=specs)
    rm "$specs"
    {
        "$compiler" -dumpspecs
        printf '*multilib:\n.:../lib:%s-linux-gnu ;\n\n' "$machine"
        printf '*link:\n+ %%{fsanitize=*:-rpath %s/lib}\n\n' "$prefix"
    } >"$specs.new"
    mv "$specs.new" "$specs"
    printf '#!/bin/sh\nexec "%s" --sysroot=/ "$@"\n' "$compiler" >"$prefix/bin/gcc"
    chmod +x "$prefix/bin/gcc"
    ln --symbolic --force "$compiler-ar" "$prefix/bin/gcc-ar"
    ln --symbolic --force "$compiler-ranlib" "$prefix/bin/gcc-ranlib"
    link_commands "$prefix"/bin/gcc{,-ar,-ranlib}
}

# Exports CC, unless the user has set it. CMakeLists.txt checks the version of the user's choice.
require_gcc() {
    local candidate
    [[ -z ${CC:-} ]] || return 0
    for candidate in gcc gcc-16; do
        has_version 16 "$candidate" -dumpfullversion && export CC=$candidate && return
    done
    install_gcc
    export CC=gcc
}

require_cmake() {
    has_version 4.4 cmake --version && return
    require_conda cmake cmake=4.4
    link_commands "$tools_directory"/cmake/bin/{cmake,cpack,ctest}
}

require_node() {
    has_version 26 node --version && has_command npm && return
    require_conda nodejs nodejs=26
    link_commands "$tools_directory"/nodejs/bin/{node,npm,npx}
}
