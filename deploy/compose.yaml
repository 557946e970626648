# Two replicas behind nginx, on http://127.0.0.1:8080.
name: fewest

x-sandbox: &sandbox
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  fewest:
    <<: *sandbox
    # The image has its own health check.
    build: ..
    # The longest timeout_ms, so that stopping a replica interrupts no search.
    environment: {FEWEST_GRACE_MS: "60000"}
    stop_grace_period: 65s
    deploy:
      replicas: 2
      resources:
        limits: {cpus: "2", memory: 1536M}

  nginx:
    <<: *sandbox
    image: nginx:1.31-alpine
    user: "101:101"
    entrypoint: [nginx, -p, /tmp, -c, /etc/nginx/nginx.conf]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    # nginx.conf stores at most 240 MiB of request bodies here, so that it can retry them.
    tmpfs: ["/tmp:size=256m,mode=1777"]
    # A graceful stop, with time for both attempts of a request in progress.
    stop_signal: SIGQUIT
    stop_grace_period: 135s
    ports: ["127.0.0.1:8080:8000"]
    depends_on:
      fewest: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/readyz"]
      interval: 5s
      start_period: 60s
    deploy:
      resources:
        limits: {cpus: "2", memory: 512M}
