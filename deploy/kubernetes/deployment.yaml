# The replicas. Their number is left to the autoscaler.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fewest
spec:
  selector: &replicas
    matchLabels: {app.kubernetes.io/name: fewest}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels: {app.kubernetes.io/name: fewest}
    spec:
      automountServiceAccountToken: false
      # A link to the Service would set FEWEST_PORT to a URL, which the server refuses.
      enableServiceLinks: false
      # Covers the preStop sleep, FEWEST_GRACE_MS and 2 s for the last responses.
      terminationGracePeriodSeconds: 75
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: *replicas
      containers:
        - name: fewest
          image: fewest
          ports:
            - {name: http, containerPort: 8080}
          env:
            # The longest timeout_ms, so that an update interrupts no search.
            - {name: FEWEST_GRACE_MS, value: "60000"}
          # The thread count follows the CPU limit, and the memory budget (1 GiB) the memory limit.
          # One Montana search can use the whole budget, so that much is requested.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {cpu: "2", memory: 1536Mi}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
            failureThreshold: 6
          lifecycle:
            # SIGTERM closes the listener at once, so the proxies must remove the pod first.
            preStop:
              sleep: {seconds: 10}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
