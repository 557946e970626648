#!/usr/bin/env bash
# kubernetes.sh DIRECTORY: has a real API server accept the manifests. It has no node, so no pod
# runs; the program in DIRECTORY runs the Job's command instead.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_debian jq:jq openssl:openssl
require_conda_commands kubernetes-server=1.34 kubernetes-client=1.34 etcd
enter_namespaces "$0" "$@"
program=$1/usr/bin/fewest namespace=fewest
cd "$temporary_directory"

token=$(openssl rand -hex 16)
echo "$token,admin,1,system:masters" >tokens.csv
run_logged keys openssl genrsa -out accounts.key 2048
etcd_url=http://127.0.0.1:2379
start_process etcd etcd --data-dir=etcd --listen-client-urls=$etcd_url --advertise-client-urls=$etcd_url \
    --listen-peer-urls=http://127.0.0.1:2380
start_process apiserver kube-apiserver --etcd-servers=$etcd_url --cert-dir=. \
    --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none \
    --service-cluster-ip-range=10.96.0.0/24 --token-auth-file=tokens.csv \
    --service-account-issuer=test --service-account-key-file=accounts.key \
    --service-account-signing-key-file=accounts.key --disable-admission-plugins=ServiceAccount

run_kubectl() {
    kubectl --kubeconfig=/dev/null --cache-dir=cache --server=https://127.0.0.1:6443 \
        --certificate-authority=apiserver.crt --token="$token" --namespace="$namespace" "$@"
}
apply_manifests() {
    run_kubectl apply --validate=strict --warnings-as-errors "$@"
}

wait_until run_kubectl get --raw /readyz
assert_equal "strict validation accepts the manifests" \
    "$(apply_manifests --kustomize "$root/deploy/kubernetes" --output name | cut -d/ -f1 | sort | xargs)" \
    "deployment.apps horizontalpodautoscaler.autoscaling namespace poddisruptionbudget.policy service"

# write_pod KIND: the security level is enforced on pods, and no controller runs here to create one.
write_pod() {
    run_kubectl get "$1" fewest --output json |
        jq '.spec.template | .apiVersion = "v1" | .kind = "Pod" | .metadata.name = "replica"' >pod.json
}
write_pod deployment

# assert_refusal DESCRIPTION FILTER MESSAGE
assert_refusal() {
    [[ $(jq "$2" pod.json | apply_manifests --filename - 2>&1) == *"$3"* ]] || fail "FAILED: $1 was not refused"
    report_success "$1 is refused"
}
assert_refusal "a misspelt field" '.spec.hostName = "a"' 'unknown field'
assert_refusal "a pod that may be root" 'del(.spec.securityContext.runAsNonRoot)' \
    'is forbidden: violates PodSecurity "restricted'
assert_equal "the restricted level admits the pod" "$(apply_manifests --filename pod.json --output name)" pod/replica

# Consistency between the manifests, which validation does not check.
for path in service:.spec.selector poddisruptionbudget:.spec.selector.matchLabels; do
    selector=$(run_kubectl get "${path%:*}" fewest --output json |
        jq -r "${path#*:}"' | to_entries | map("\(.key)=\(.value)") | join(",")')
    assert_equal "the ${path%:*} selects the pod" "$(run_kubectl get pods -l "$selector" --output name)" pod/replica
done
assert_equal "a pod has the time to drain" "$(jq '.spec | .terminationGracePeriodSeconds > (.containers[0] |
    .lifecycle.preStop.sleep.seconds + (.env | from_entries.FEWEST_GRACE_MS | tonumber) / 1000 + 2)' pod.json)" true
assert_equal "no service link sets FEWEST_PORT" "$(jq .spec.enableServiceLinks pod.json)" false

namespace=fewest-job
assert_equal "strict validation accepts the Job" \
    "$(apply_manifests --kustomize "$root/deploy/kubernetes-job" --output name | sort | xargs)" \
    "job.batch/fewest namespace/fewest-job"
write_pod job
assert_equal "the restricted level admits its pod" \
    "$(apply_manifests --filename pod.json --output name)" pod/replica
mapfile -t arguments < <(jq -r '.spec.containers[0].args[]' pod.json)
shard_count=$(run_kubectl get job fewest --output 'jsonpath={.spec.completions}')

# The Job's own arguments, on fewer and smaller deals.
deal_count=$((2 * shard_count + 1))
arguments=("${arguments[@]/#--count=*/--count=$deal_count}" --ranks=4)
for ((index = 0; index < shard_count; index++)); do
    JOB_COMPLETION_INDEX=$index "$program" "${arguments[@]}"
done >shards.jsonl 2>&1
"$program" "${arguments[@]/#--shard=*/--shard=0/1}" --summary >unsharded.jsonl 2>summary.txt
assert_equal "the logs of $shard_count pods hold the results of the unsharded run" \
    "$(sort shards.jsonl)" "$(sort unsharded.jsonl)"
assert_equal "fewest summarize merges them into its summary" \
    "$("$program" summarize --count "$deal_count" shards.jsonl)" "$(<summary.txt)"
