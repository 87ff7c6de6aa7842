# One durable server. For Sentinel, Cluster or a managed Redis, leave this file out.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sobremesa-redis
spec:
  serviceName: sobremesa-redis
  selector:
    matchLabels: {app: sobremesa-redis}
  template:
    metadata:
      labels: {app: sobremesa-redis}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7.4-alpine
          args: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory, 1gb,
                 --maxmemory-policy, noeviction, --requirepass, $(REDISCLI_AUTH)]
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: sobremesa, key: SOBREMESA_REDIS_PASSWORD}
          ports:
            - {name: redis, containerPort: 6379}
          livenessProbe:
            tcpSocket: {port: redis}
          readinessProbe:
            exec:
              command: [sh, -c, redis-cli ping | grep -q PONG]
            periodSeconds: 3
          resources:
            # Twice maxmemory, for the fork that rewrites the append-only file.
            requests: {cpu: 500m, memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: sobremesa-redis
spec:
  selector: {app: sobremesa-redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
