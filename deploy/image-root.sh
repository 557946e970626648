#!/usr/bin/env bash
# image-root.sh PROGRAM DIRECTORY: assembles the image's files. The Dockerfile runs it on Debian.
set -euo pipefail
program=$1 image=$2

install -D --strip "$program" "$image/usr/bin/fewest"
install -D -m 644 LICENSE "$image/usr/share/doc/fewest/copyright"
mkdir -p "$image/var/lib/dpkg/status.d"
# The libraries' notices refer to these texts.
cp --recursive --parents /usr/share/common-licenses "$image"

for library in $(ldd "$program" | grep -o '/[^ ]*'); do
    package=$(dpkg-query --search "*/$(basename "$library")" | sed -n '1s/:.*//p')
    cp --dereference --parents "$library" "/usr/share/doc/$package/copyright" "$image"
    # Records the exact version, for vulnerability scanners and for finding the source.
    dpkg-query --status "$package" >"$image/var/lib/dpkg/status.d/$package"
done
