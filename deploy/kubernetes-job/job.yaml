# Solves the first 10,000 Montana deals of a seed. Each pod takes the deals whose index modulo
# --shard is its JOB_COMPLETION_INDEX, and prints one line of JSON for each.
apiVersion: batch/v1
kind: Job
metadata:
  name: fewest
spec:
  completionMode: Indexed
  completions: 100 # must equal --shard
  parallelism: 10
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: fewest
          image: fewest
          args:
            - solve
            - montana
            - --seed=1
            - --count=10000
            - --shard=100
            - --timeout-ms=60000
            - --json
            - --no-moves
            # An undecided deal is a result, so it must not make the pod fail.
            - --allow-undecided
          # One thread, which has the whole memory budget of 1 GiB for each deal.
          resources:
            requests: {cpu: "1", memory: 1536Mi}
            limits: {cpu: "1", memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
