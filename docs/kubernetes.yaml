# A pod that gets the agent from an init container, keeps history on a volume, and is scraped by Prometheus.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      securityContext:
        # Lets the application's user write to the volumes.
        fsGroup: 1000
      initContainers:
        - name: jdbcstat
          image: registry.example.com/jdbcstat:0.3.0
          command: [cp, /jdbcstat.jar, /jdbcstat/jdbcstat.jar]
          volumeMounts:
            - name: jdbcstat
              mountPath: /jdbcstat
      containers:
        - name: shop
          image: registry.example.com/shop:1.0
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -javaagent:/jdbcstat/jdbcstat.jar
            - name: JDBCSTAT_HTTP
              value: 0.0.0.0:9477
            - name: JDBCSTAT_HISTORY
              value: /jdbcstat-history
            # Without this secret, the port serves only /metrics.
            - name: JDBCSTAT_HTTP_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: jdbcstat
                  key: password
                  optional: true
          ports:
            - name: jdbcstat
              containerPort: 9477
          volumeMounts:
            - name: jdbcstat
              mountPath: /jdbcstat
              readOnly: true
            - name: jdbcstat-history
              mountPath: /jdbcstat-history
      volumes:
        - name: jdbcstat
          emptyDir: {}
        - name: jdbcstat-history
          persistentVolumeClaim:
            claimName: shop-jdbcstat-history
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shop-jdbcstat-history
spec:
  # All the pods share it. The agent uses up to history_max_mb, which is 1024 by default.
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 2Gi
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: shop-jdbcstat
spec:
  selector:
    matchLabels:
      app: shop
  podMetricsEndpoints:
    - port: jdbcstat
      path: /metrics
      interval: 30s
