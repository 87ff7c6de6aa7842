# docs/operations.md says what to set before `kubectl apply --kustomize deploy/kubernetes`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - api.yaml
  - ingress.yaml
  - redis.yaml
  - worker.yaml
images:
  - name: sobremesa
    newName: registry.example.com/sobremesa
    newTag: 2.0.0
configMapGenerator:
  - name: sobremesa
    literals:
      - SOBREMESA_REDIS_URL=redis://sobremesa-redis:6379
      # Narrow this to the ingress controller's addresses.
      - SOBREMESA_TRUSTED_PROXIES=10.0.0.0/8
