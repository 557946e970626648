#!/usr/bin/env bash
# standalone.sh DIRECTORY: runs the program in DIRECTORY with the Dockerfile's environment, as in an
# IPv6-only pod, and with the sources hidden.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_debian curl:curl
enter_namespaces "$0" "$@"
url='http://[::1]:8080'
read -ra environment < <(sed -n 's/^ENV //p' "$root/Dockerfile")
command=(env "${environment[@]}" "$1/usr/bin/fewest")

ip address delete 127.0.0.1/8 dev lo
# shellcheck disable=SC2016
start_process server unshare --mount sh -c 'mount --types tmpfs tmpfs "$0" && exec "$@"' "$root" \
    "${command[@]}" serve
server_pid=$!
wait_until fetch_url "$url/healthz"
assert_samples "$url"
assert_true "fewest health finds the server over IPv6" "${command[@]}" health

fetch_url "$url/" | cmp - "$root/web/index.html"
fetch_url "$url/openapi.json" | cmp - "$root/api/openapi.json"
find "$root/web" -type f -not -name index.html -printf '%P\n' | while read -r asset; do
    fetch_url "$url/$asset" | cmp - "$root/web/$asset"
done
report_success "the playground and the OpenAPI document are served byte for byte"
stop_process "$server_pid"
