#!/usr/bin/env bash
# library.sh DIRECTORY: builds and runs the example of docs/library.md against the package there.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_build_tools
require_debian g++:c++
prefix=$1/usr
library_directory=$(dirname "$(find "$prefix" -name libfewest.so)")
header=$prefix/include/fewest.h
warnings=(-Wall -Wextra -Wpedantic -Werror)
cd "$temporary_directory"

assert_equal "the library exports the header's fewest_* functions and nothing else" \
    "$(nm --dynamic --defined-only --just-symbols "$library_directory/libfewest.so" | sort)" \
    "$("$CC" -E -P "$header" | grep -oP '\bfewest_\w+(?=\()' | sort -u)"
assert_true "the header is C99" "$CC" -std=c99 "${warnings[@]}" -fsyntax-only -x c "$header"
assert_true "the header is C++11" c++ -std=c++11 "${warnings[@]}" -fsyntax-only -x c++ "$header"

print_code_block library.md c >example.c
print_code_block library.md cmake >CMakeLists.txt
expected=$(print_code_block library.md text)
read -ra flags < <(PKG_CONFIG_LIBDIR=$library_directory/pkgconfig pkg-config --cflags --libs fewest)

# run_example SOURCE
run_example() {
    "$CC" -std=c11 "${warnings[@]}" -x c "$1" "${flags[@]}" -o example &&
        LD_LIBRARY_PATH=$library_directory ./example
}
assert_equal "the example, through pkg-config" "$(run_example example.c)" "$expected"
assert_equal "the example of release 1.0.0" "$(run_example "$checks_directory/example-1.0.0.c.txt")" "3 moves"

assert_true "the example asks for any release 1" grep -q 'find_package(fewest 1 ' CMakeLists.txt
run_logged cmake cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
run_logged cmake cmake --build build
assert_equal "the example, through the CMake package" "$(build/example)" "$expected"
