#!/usr/bin/env bash
# ingress.sh DIRECTORY: puts the ingress of docs/deployment.md in front of the program in DIRECTORY.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_debian curl:curl openssl:openssl
require_conda_commands nginx=1.31
enter_namespaces "$0" "$@"
program=$1/usr/bin/fewest url=https://localhost:8443 origin=https://game.example
anonymous=(--cacert fewest.crt)
authenticated=("${anonymous[@]}" --user ada:secret)
cd "$temporary_directory"
# shellcheck source=tests/deploy/replicas.sh
source "$checks_directory/replicas.sh"

# get_header NAME URL [CURL OPTION]...: prints every value of that response header.
get_header() {
    fetch_url --dump-header - --output /dev/null "${@:2}" | tr -d '\r' | sed -n "s/^$1: //Ip"
}

run_logged openssl openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost \
    -keyout fewest.key -out fewest.crt
echo "ada:$(openssl passwd -apr1 secret)" >fewest.users
{
    echo "daemon off; pid ingress.pid; error_log stderr; events {} http { access_log off;"
    grep _temp_path "$root/deploy/nginx.conf"
    print_code_block deployment.md nginx
    echo "}"
} >ingress.conf
start_replica 1 --cors-origin "$origin"
start_nginx ingress "$PWD/ingress.conf" "$PWD"
wait_until fetch_url "${authenticated[@]}" "$url/healthz"

assert_samples "$url" "${authenticated[@]}"
assert_equal "a request needs a password" "$(get_status_code "${anonymous[@]}" "$url/")" 401
assert_equal "/metrics is hidden" "$(get_status_code "${authenticated[@]}" "$url/metrics")" 404

preflight=(--request OPTIONS --header "Origin: $origin" --header "Access-Control-Request-Method: POST"
    --header "Access-Control-Request-Headers: authorization" "$url/v1/cards/solve")
assert_equal "a CORS preflight needs no password" \
    "$(get_header Access-Control-Allow-Origin "${anonymous[@]}" "${preflight[@]}")" "$origin"
assert_true "the preflight allows the header Authorization" grep -qi authorization \
    <<<"$(get_header Access-Control-Allow-Headers "${anonymous[@]}" "${preflight[@]}")"

cacheable_path='/v1/triangle/solve?board=1/20/212/3333/44444/555555'
direct=$(get_header Cache-Control "http://127.0.0.1:8080$cacheable_path")
assert_equal "the server marks a result public" "${direct%%,*}" public
assert_equal "the ingress marks it private" \
    "$(get_header Cache-Control "${authenticated[@]}" "$url$cacheable_path")" "private,${direct#*,}"
assert_equal "the ingress keeps no-store" \
    "$(get_header Cache-Control "${authenticated[@]}" "$url/healthz")" no-store

assert_equal "the rate is limited" \
    "$(get_status_code "${authenticated[@]}" "$url/healthz?[1-500]" | sort -u | xargs)" "200 429"
