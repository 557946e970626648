#!/usr/bin/env bash
# balancer.sh DIRECTORY: runs replicas of the program in DIRECTORY behind deploy/nginx.conf, with
# the tmpfs and the stop signal of deploy/compose.yaml, and removes them under load.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_debian curl:curl jq:jq wrk:wrk dnsmasq-base:dnsmasq
require_conda_commands docker-compose
require_conda_commands nginx=1.31
enter_namespaces "$0" "$@"
program=$1/usr/bin/fewest url=http://127.0.0.1:8000 vectors=$root/tests/vectors
cd "$temporary_directory"
# shellcheck source=tests/deploy/replicas.sh
source "$checks_directory/replicas.sh"

get_compose_setting() {
    jq -r ".services | $1" compose.json
}

check_compose() {
    docker-compose --file "$root/deploy/compose.yaml" config --format json >compose.json
    assert_equal "docker-compose config passes, and names this version of nginx" \
        "$(get_compose_setting .nginx.image)" "nginx:$(nginx -v 2>&1 | grep -oP '/\K\d+\.\d+')-alpine"
    # shellcheck disable=SC2016
    assert_equal "nginx has the time for two attempts, and a replica for its searches" \
        "$(get_compose_setting '
            def seconds: capture("((?<m>\\d+)m)?(?<s>\\d+)s") | 60 * (.m // 0 | tonumber) + (.s | tonumber);
            (.fewest.stop_grace_period | seconds) as $replica |
            (.nginx.stop_grace_period | seconds) >= 2 * $replica and
                $replica > (.fewest.environment.FEWEST_GRACE_MS | tonumber) / 1000 + 2')" true
}

start_balancer() {
    local tmpfs
    tmpfs=$(get_compose_setting '.nginx.tmpfs[0]')
    mkdir prefix
    mount --types tmpfs --options "${tmpfs#*:}" tmpfs prefix
    start_nginx balancer "$root/deploy/nginx.conf" "$PWD/prefix"
    balancer_pid=$!
    wait_until fetch_url "$url/healthz"
}

count_lost_requests() {
    grep -c 'while reading response header' balancer.log || true
}

# kill_stopped_replica N: after SIGSTOP, it is certain to have requests in progress when it dies.
kill_stopped_replica() {
    local initial_count
    initial_count=$(count_lost_requests)
    { kill -KILL "${replica_pids[$1]}" && wait "${replica_pids[$1]}"; } 2>/dev/null || true
    wait_for_traffic 2
    (($(count_lost_requests) > initial_count)) ||
        fail "FAILED: replica $1 had no request in progress when it was killed"
}

check_failover() {
    local puzzle wrk_pids=() request_count failure_count
    # For a retry, nginx keeps the first body in memory and the second in a file.
    local -A padding=([triangle]=0 [cards]=20000)
    for puzzle in triangle cards; do
        start_process "load-$puzzle" wrk --threads 1 --connections 16 --duration 5m --timeout 1m \
            --script "$checks_directory/load.lua" "$url/v1/$puzzle/judge" \
            -- "$vectors/$puzzle-sample" "${padding[$puzzle]}"
        wrk_pids+=($!)
    done
    wait_for_traffic 2 3

    stop_process "${replica_pids[2]}"
    wait_for_traffic 3
    start_replica 2
    wait_for_traffic 2 3
    report_success "a replica was stopped with SIGTERM, and is back in rotation"

    kill -STOP "${replica_pids[3]}"
    wait_for_traffic 2
    kill_stopped_replica 3
    report_success "a replica was killed"

    start_replica 3
    wait_for_traffic 3
    kill -STOP "${replica_pids[3]}"
    start_replica 4 --grace-ms 0
    start_replica 5 --grace-ms 0
    set_dns_records 2 4 5
    wait_for_traffic 4 5
    kill_stopped_replica 3
    set_dns_records 4 5
    stop_process "${replica_pids[2]}"
    report_success "new replicas were found, and one was killed after it had left the DNS"

    kill -INT "${wrk_pids[@]}"
    wait "${wrk_pids[@]}"
    for puzzle in triangle cards; do
        read -r _ request_count failure_count < <(grep ^outcome "load-$puzzle.log")
        ((request_count > 0)) || fail "FAILED: wrk sent no $puzzle request"
        assert_equal "none of $request_count $puzzle requests failed" "$failure_count" 0
    done
}

# A streamed body cannot be retried, so the later checks need nginx's list of replicas to be current.
# Idle replicas are chosen in turn, so these requests reach every address that it has.
has_only_live_replicas() {
    local initial_count
    initial_count=$(grep -c 'while connecting' balancer.log || true)
    for _ in {1..12}; do
        fetch_url "$url/healthz" || return
    done
    (($(grep -c 'while connecting' balancer.log || true) == initial_count))
}

# send_concurrently NAME COUNT COMMAND...: the outputs go to NAME.log, and the ids to client_pids.
send_concurrently() {
    client_pids=()
    while ((${#client_pids[@]} < $2)); do
        start_process "$1" "${@:3}"
        client_pids+=($!)
    done
}

# count_results NAME: prints "COUNT LINE" for each distinct output line.
count_results() {
    sort "$1.log" | uniq -c | xargs
}

check_request_timeout() {
    local initial_count
    "$program" generate cards --shuffled --ranks 13 --count 5000 --seed 1 >slow.in
    initial_count=$(count_responses 503 4 5)
    send_concurrently timeouts 16 curl --silent --data-binary @slow.in --output /dev/null \
        --write-out '%{http_code},%{content_type},%header{retry-after}\n' \
        "$url/v1/cards/judge?ranks=13&timeout_ms=1"
    wait "${client_pids[@]}"
    assert_equal "16 requests whose timeout expires get the replica's 503, without Retry-After" \
        "$(count_results timeouts)" "16 503,application/problem+json,"
    assert_equal "none of them was retried" $(($(count_responses 503 4 5) - initial_count)) 16
}

# A search that its replica's shutdown interrupts gets a 503 with Retry-After. This one never ends
# within its timeout, so only a retry makes the other replica busy.
check_shutdown_retry() {
    local first=4 second=5
    send_concurrently interrupted 1 curl --silent "$url/v1/cards/generate" \
        --data '{"ranks":13,"steps":130,"count":10000,"timeout_ms":60000}'
    wait_until is_at_least 1 sum_metric busy_workers 4 5
    is_at_least 1 sum_metric busy_workers 4 || first=5 second=4
    stop_process "${replica_pids[first]}"
    wait_until is_at_least 1 sum_metric busy_workers "$second"
    assert_equal "a 503 with Retry-After is retried on another replica" "$(<interrupted.log)" ""
    { kill "${client_pids[@]}" && wait "${client_pids[@]}"; } 2>/dev/null || true
    start_replica "$first"
}

get_tmpfs_mib() {
    df --output=used --block-size=1M prefix | tail -n 1
}

# Together the bodies exceed the tmpfs. The replicas are stopped, so that all are there at once.
check_large_bodies() {
    { cat "$vectors/cards-sample.in" && head -c 8M /dev/zero | tr '\0' ' '; } >largest.in
    truncate --size 8M largest.in
    kill -STOP "${replica_pids[@]:4}"
    # shellcheck disable=SC2016
    send_concurrently uploads 40 sh -c 'curl --silent --data-binary @largest.in "$0" | md5sum' \
        "$url/v1/cards/judge?timeout_ms=60000"
    wait_until is_at_least 240 get_tmpfs_mib
    sleep 1
    kill -CONT "${replica_pids[@]:4}"
    wait "${client_pids[@]}"
    assert_equal "40 concurrent bodies of 8 MiB all get their answers" \
        "$(count_results uploads)" "40 $(md5sum <"$vectors/cards-sample.out" | xargs)"
}

# Together the responses exceed the tmpfs. nginx gets its stop signal while the clients are not
# reading, and must still deliver every byte.
check_large_responses_and_stop() {
    local expected
    "$program" generate triangle --steps 20 --count 1 --seed 1 | tail -n +2 | xargs |
        jq --raw-input --compact-output '{boards: [range(100000) as $i | .], timeout_ms: 60000}' \
            >batch.json
    expected=$(fetch_url http://127.0.0.4:8080/v1/triangle/batch --data-binary @batch.json | cksum)
    ((5 * ${expected#* } > 256 << 20)) || fail "FAILED: the response has only ${expected#* } bytes"
    # shellcheck disable=SC2016
    send_concurrently downloads 5 sh -c 'curl --silent --data-binary @batch.json "$0" | {
            dd bs=1 count=1 status=none && echo >>started
            until [ -e resume ]; do sleep 0.1; done
            cat
        } | cksum' "$url/v1/triangle/batch"
    wait_until is_at_least 5 grep -c '' started
    kill -s "$(get_compose_setting .nginx.stop_signal)" "$balancer_pid"
    sleep 2
    touch resume
    wait "${client_pids[@]}"
    assert_equal "5 responses of ${expected#* } bytes reach stalled clients while nginx stops" \
        "$(count_results downloads)" "5 $expected"
    assert_true "nginx then exits with 0" wait "$balancer_pid"
}

check_compose
start_replica 2
start_replica 3
set_dns_records 2 3
start_balancer
check_failover
wait_until has_only_live_replicas
check_request_timeout
check_shutdown_retry
check_large_bodies
check_large_responses_and_stop
