# One address for all ready replicas.
apiVersion: v1
kind: Service
metadata:
  name: fewest
spec:
  ipFamilyPolicy: PreferDualStack
  selector: {app.kubernetes.io/name: fewest}
  ports:
    - {name: http, port: 80, targetPort: http}
