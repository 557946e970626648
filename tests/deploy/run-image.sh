#!/usr/bin/env bash
# run-image.sh IMAGE: inspects an image in buildah's storage, and runs its default command.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
enter_namespaces "$0" "$@"
image=$1
container=$(buildah from --pull-never "$image")
image_root=$(buildah mount "$container")
# Not the first loopback address, to show that it listens on all.
url=http://127.0.0.2:8080

get_setting() {
    buildah inspect --type image "$image" | jq -r ".Docker.config | $1"
}
user=$(get_setting .User)
mapfile -t command < <(get_setting '.Entrypoint[], .Cmd[]')
mapfile -t environment < <(get_setting '.Env[]')
mapfile -t health_check < <(get_setting '.Healthcheck.Test[1:][]')

bytes=$(du --summarize --bytes "$image_root" | cut -f1)
((bytes < 12000000)) || fail "FAILED: the image has grown to $bytes bytes"
report_success "the image holds $bytes bytes"
assert_equal "its only program is fewest" \
    "$(find "$image_root" -type f -executable -not -name '*.so*' -printf '%P\n')" usr/bin/fewest
assert_equal "only root could write to it" "$(find "$image_root" -not -user 0 -or -not -type l -perm /022)" ""
find "$image_root" -name '*.so*' -printf '%f\n' | while read -r library; do
    # Debian names a library's package after it.
    name=${library%%.so*}
    compgen -G "$image_root/usr/share/doc/${name/ld-linux*/libc}*/copyright" >/dev/null ||
        fail "FAILED: $library has no licence notice"
done
report_success "every library has its licence notice"

# The server is the last in a chain of child processes.
find_last_descendant() {
    local child
    if child=$(pgrep --newest --parent "$1"); then find_last_descendant "$child"; else echo "$1"; fi
}

# check_run NAME COMMAND...: COMMAND starts the server, whose id is then in server_pid.
check_run() {
    echo "-- $1"
    start_process "$@"
    launcher_pid=$!
    wait_until fetch_url "$url/healthz"
    server_pid=$(find_last_descendant "$launcher_pid")
    assert_equal "it runs as the image's user, who is not root" \
        "$(ps -o uid= -p "$server_pid" | grep -o '[1-9][0-9]*')" "${user%:*}"
    assert_samples "$url"
}

check_stop() {
    kill -TERM "$server_pid"
    wait "$launcher_pid" || fail "FAILED: SIGTERM ended the server with status $?"
    report_success "SIGTERM stops it with status 0"
}

check_run buildah buildah run "$container" -- "${command[@]}"
buildah run "$container" -- "${health_check[@]}" || fail "FAILED: the health check fails a live server"
check_stop
if run_logged health buildah run "$container" -- "${health_check[@]}"; then
    fail "FAILED: the health check passes with no server"
fi
report_success "the health check passes only while the server runs"

# buildah gives neither a read-only root nor process 1.
# shellcheck disable=SC2016
check_run process-1 unshare --mount --pid --fork sh -c 'mount --bind -o ro "$0" "$0" && exec "$@"' \
    "$image_root" env -i "${environment[@]}" "$(command -v chroot)" --userspec="$user" "$image_root" "${command[@]}"
assert_equal "it is process 1" "$(awk '/^NSpid/ {print $NF}' "/proc/$server_pid/status")" 1
assert_equal "its root is read-only" "$(awk '$2 == "/" {print substr($4, 1, 3)}' "/proc/$server_pid/mounts")" ro,
check_stop
