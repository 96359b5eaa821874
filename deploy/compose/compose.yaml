# Three replicas behind nginx, on port 8080:  docker compose up --build
name: terraind

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-replica: &replica
  <<: *hardened
  build: ../..
  environment:
    TERRAIND_CACHE_DIR: /var/cache/terraind
    TERRAIND_PUBLIC_URL: ${TERRAIND_PUBLIC_URL:-}
    TERRAIND_WORK_MEMORY: 512M
    TERRAIND_WORKERS: 2
  mem_limit: 2g
  stop_grace_period: 30s

# nginx looks its replicas up as it starts, so it restarts when one is replaced.
x-needed: &needed
  condition: service_healthy
  restart: true

services:
  replica-1:
    <<: *replica
    volumes: ["cache-1:/var/cache/terraind"]
  replica-2:
    <<: *replica
    volumes: ["cache-2:/var/cache/terraind"]
  replica-3:
    <<: *replica
    volumes: ["cache-3:/var/cache/terraind"]

  nginx:
    <<: *hardened
    image: nginx:stable-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/terraind/nginx.conf]
    ports: ["8080:8080"]
    volumes: ["./nginx:/etc/terraind:ro"]
    tmpfs: [/tmp]
    depends_on:
      replica-1: *needed
      replica-2: *needed
      replica-3: *needed

volumes:
  cache-1:
  cache-2:
  cache-3:
