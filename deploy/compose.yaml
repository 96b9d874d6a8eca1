# Settings come from .env beside this file: see docs/deployment.md.
name: yakugo

x-yakugo: &yakugo
  build: {context: .., dockerfile: deploy/Dockerfile, target: site}
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    YAKUGO_URL: ${YAKUGO_URL:?set it to the public address of the site}
    YAKUGO_SECRET_KEY: ${YAKUGO_SECRET_KEY:?set it to 50 or more random characters}
    DATABASE_URL: postgres://yakugo:${POSTGRES_PASSWORD:?set it to random letters and digits}@postgres/yakugo
    REDIS_URL: redis://redis:6379/0
  # The web server migrates the database before it answers.
  depends_on:
    web: {condition: service_healthy}
  logging: &logging
    driver: local

services:
  web:
    <<: *yakugo
    command: yakugo serve --web-only --host 0.0.0.0
    # On loopback only: the TLS proxy on this machine is the one way in.
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["home:/var/lib/yakugo"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      interval: 10s
      start_period: 2m

  scoring:
    <<: *yakugo
    command: yakugo worker --queue scoring --processes 2

  analysis:
    <<: *yakugo
    command: yakugo worker --queue analysis --queue mail

  sweeper:
    <<: *yakugo
    command: yakugo sweeper

  gpu:
    <<: *yakugo
    profiles: [gpu]
    build: {context: .., dockerfile: deploy/Dockerfile, target: baselines}
    volumes: ["models:/var/lib/yakugo"]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  revising:
    <<: *yakugo
    profiles: [revising]
    build: {context: .., dockerfile: deploy/Dockerfile, target: baselines}
    command: yakugo worker --queue revising
    volumes: ["models:/var/lib/yakugo"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: yakugo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username yakugo
      interval: 5s
      start_period: 1m
    logging: *logging

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database does not, so it saves nothing.
    command: [redis-server, --save, ""]
    logging: *logging

volumes:
  database:
  home:
  models:
