# shellcheck shell=bash
# Sourced by the deployment checks: a temporary directory, background processes and assertions.
# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/setup.sh"
# shellcheck disable=SC2034
checks_directory=$root/tests/deploy
temporary_directory=$(mktemp -d)
unset "${!FEWEST_@}" PORT
export no_proxy='*'

# Kills the process groups that start_process made, and after a failure prints the end of each log.
clean_up() {
    local status=$? job log
    for job in $(jobs -p); do
        { kill -KILL -- "-$job" && wait "$job"; } 2>/dev/null || true
    done
    for log in "$temporary_directory"/*.log; do
        [[ $status == 0 || ! -s $log ]] || tail -v -n 15 "$log" >&2
    done
    umount --lazy "$temporary_directory"/* 2>/dev/null || true
    rm -rf "$temporary_directory"
}
trap clean_up EXIT

report_success() {
    echo "ok: $*"
}

# assert_equal DESCRIPTION ACTUAL EXPECTED
assert_equal() {
    [[ $2 == "$3" ]] || fail "FAILED: $1: got '$2', expected '$3'"
    report_success "$1"
}

# assert_true DESCRIPTION COMMAND...
assert_true() {
    "${@:2}" || fail "FAILED: $1: ${*:2}"
    report_success "$1"
}

# run_logged NAME COMMAND...: appends the output of COMMAND to NAME.log.
run_logged() {
    "${@:2}" >>"$temporary_directory/$1.log" 2>&1
}

# start_process NAME COMMAND...: the same in the background, as a process group whose id is $!.
start_process() {
    setsid "${@:2}" >>"$temporary_directory/$1.log" 2>&1 &
}

# stop_process PID: fails unless SIGTERM makes it exit with 0.
stop_process() {
    kill -TERM "$1"
    wait "$1" || fail "FAILED: process $1 exited with status $? after SIGTERM"
}

# wait_until COMMAND...
wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "FAILED: timed out waiting for: $*"
        sleep 0.1
    done
}

fetch_url() {
    curl --silent --show-error --fail --max-time 120 "$@"
}

get_status_code() {
    curl --silent --max-time 120 --output /dev/null --write-out '%{http_code}\n' "$@"
}

# assert_samples URL [CURL OPTION]...
assert_samples() {
    local puzzle sample
    for puzzle in triangle cards; do
        sample=$root/tests/vectors/$puzzle-sample
        assert_equal "the $puzzle judge's sample over HTTP" \
            "$(fetch_url "$1/v1/$puzzle/judge" --data-binary "@$sample.in" "${@:2}")" \
            "$(<"$sample.out")"
    done
}

# print_code_block PAGE LANGUAGE: prints the first block of that language in docs/PAGE.
print_code_block() {
    sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" "$root/docs/$1" | grep '' ||
        fail "FAILED: docs/$1 has no $2 block"
}

# require_conda_commands PACKAGE[=VERSION]...: puts on PATH what Debian 12 lacks or has too old.
require_conda_commands() {
    local name=${1%=*}
    require_conda "$name" "$@"
    PATH=$tools_directory/$name/sbin:$tools_directory/$name/bin:$PATH
}

# enter_namespaces SCRIPT [ARGUMENT]...: executes SCRIPT with its own mounts, and a network that has
# only a loopback interface. There every port is free, and no real cluster or resolver is reachable.
enter_namespaces() {
    [[ -z ${IN_NAMESPACES:-} ]] || return 0
    require_debian iproute2:ip
    local user_options=()
    ((EUID == 0)) || user_options=(--map-root-user)
    rm -rf "$temporary_directory"
    IN_NAMESPACES=1 exec unshare --net --mount "${user_options[@]}" \
        sh -c 'ip link set lo up && exec "$@"' - "$@"
}
