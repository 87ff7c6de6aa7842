# docker compose --file deploy/compose.yaml up --build
name: sobremesa

x-sobremesa: &sobremesa
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    SOBREMESA_REDIS_URL: redis://redis:6379
    SOBREMESA_WORKER_PORT: "8000"
    # Only the proxy publishes a port, and it replaces the client's X-Forwarded-For.
    SOBREMESA_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/readyz", timeout=4)
    interval: 5s
    start_period: 30s
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8080
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    ulimits:
      nofile: 65536
    depends_on:
      api:
        condition: service_healthy
        # nginx looks up the nodes' addresses when it starts.
        restart: true
    restart: unless-stopped

  api:
    <<: *sobremesa
    command: [serve, --no-bots]
    deploy:
      replicas: 2

  worker:
    <<: *sobremesa
    command: [worker]
    # Nodes and Redis, which have 1024, go first when the cores are short.
    cpu_shares: 256

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory, 1gb,
              --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  redis:
