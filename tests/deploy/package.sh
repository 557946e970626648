#!/usr/bin/env bash
# package.sh DIRECTORY: makes the Debian package of build/, checks it, and extracts it to DIRECTORY.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_debian dpkg-dev:dpkg-shlibdeps file:file groff-base:groff lintian:lintian
build_program
extracted=$1
cd "$temporary_directory"

list_files() {
    find "$1" -not -type d -printf '%P\n' | sort
}

check_contents() {
    run_logged configure cmake -S "$root" -B untested -G Ninja -DBUILD_TESTING=OFF
    assert_equal "BUILD_TESTING=OFF needs no test dependency" \
        "$(grep -E '^(CMOCKA|CURL)_' untested/CMakeCache.txt)" ""
    DESTDIR=$PWD/installed run_logged install cmake --install "$root/build" --prefix /usr
    assert_equal "cmake --install and the package give the same files" \
        "$(list_files installed)" "$(list_files "$extracted")"
    assert_equal "the package depends on its libraries" \
        "$(dpkg-deb --field fewest_*.deb Depends | grep -oE 'lib[a-z]+' | xargs)" \
        "libc libcjson libmicrohttpd"
    assert_true "lintian finds no error or warning" \
        run_logged lintian lintian --fail-on error,warning fewest_*.deb
}

check_manual_page() {
    local page line
    zcat "$extracted/usr/share/man/man1/fewest.1.gz" >fewest.1
    assert_equal "the manual page has no warning" "$(groff -man -Tascii -ww -z fewest.1 2>&1)" ""
    page=$(groff -man -Tascii -P-cbou fewest.1 | tr -s ' \n' ' ')
    "$extracted/usr/bin/fewest" --help | grep -e '^fewest ' -e '^  --' | tr -s ' ' |
        while read -r line; do
            [[ $page == *"$line"* ]] || fail "FAILED: the manual page lacks: $line"
        done
    report_success "the manual page has every command and option"
}

check_completion() {
    # shellcheck disable=SC2016
    assert_equal "the installed completion completes an option" "$(bash -c 'source "$0"
        COMP_WORDS=(fewest serve --memo) COMP_CWORD=2
        read -r _ function _ < <(complete -p fewest | grep -o -- "-F .*")
        "$function" && echo "${COMPREPLY[*]}"' \
        "$extracted/usr/share/bash-completion/completions/fewest")" --memory-mib
}

run_logged cpack cpack --config "$root/build/CPackConfig.cmake" -B .
dpkg-deb --extract fewest_*.deb "$extracted"
check_contents
check_manual_page
check_completion
dpkg-deb --control fewest_*.deb "$extracted/DEBIAN"
