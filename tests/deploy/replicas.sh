# shellcheck shell=bash
# Simulates Docker's network: replica N listens on 127.0.0.N, and dnsmasq resolves the name `fewest`
# at the address of Docker's DNS. Source it after enter_namespaces, in the temporary directory.
replica_pids=()

# start_replica N [OPTION]...
start_replica() {
    start_process "replica-$1" "${program:?}" serve --host "127.0.0.$1" --threads 1 \
        --request-timeout-ms 60000 "${@:2}"
    # shellcheck disable=SC2034
    replica_pids[$1]=$!
    wait_until fetch_url "http://127.0.0.$1:8080/healthz"
}

# set_dns_records N...: makes these the replicas that the DNS lists.
set_dns_records() {
    printf '127.0.0.%d fewest\n' "$@" >hosts
    if [[ -n ${dns_pid:-} ]]; then
        kill -HUP "$dns_pid"
        return
    fi
    start_process dns dnsmasq --no-daemon --conf-file=/dev/null --no-resolv --no-hosts \
        --addn-hosts="$PWD/hosts" --listen-address=127.0.0.11 --bind-interfaces
    dns_pid=$!
    wait_until grep "read $PWD/hosts" dns.log
}

# sum_metric PATTERN N...: the sum of these replicas' samples that match PATTERN.
sum_metric() {
    local replica
    for replica in "${@:2}"; do
        fetch_url "http://127.0.0.$replica:8080/metrics"
    done | awk "/^fewest_$1/"' {sum += $2} END {print sum + 0}'
}

# count_responses STATUS N...: how many requests to `judge` these replicas answered with STATUS.
count_responses() {
    sum_metric "http_requests_total.*judge.*\"$1\"" "${@:2}"
}

# is_at_least MINIMUM COMMAND...: compares the number that COMMAND prints.
is_at_least() {
    (($("${@:2}") >= $1))
}

# wait_for_traffic N...: waits until each replica has answered 200 more requests.
wait_for_traffic() {
    local replica
    for replica; do
        wait_until is_at_least $(($(count_responses 200 "$replica") + 200)) \
            count_responses 200 "$replica"
    done
}

# start_nginx NAME CONFIGURATION PREFIX: as in compose.yaml, it is not root.
start_nginx() {
    start_process "$1" unshare --map-user=101 --map-group=101 nginx -e stderr -c "$2" -p "$3"
}
