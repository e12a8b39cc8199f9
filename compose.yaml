# A team's Copydesk on one host: see docs/team.md.
name: copydesk

x-copydesk: &copydesk
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres: {condition: service_healthy}
    chroma: {condition: service_started}
  environment:
    COPYDESK_DATABASE_URL: postgresql://copydesk:${POSTGRES_PASSWORD:?set it in .env}@postgres/copydesk
    COPYDESK_CHROMA_URL: http://chroma:8000
    COPYDESK_FILES_URL: file:///data/files
    COPYDESK_API_TOKEN: ${COPYDESK_API_TOKEN:?set it in .env}
    COPYDESK_PUBLIC_URL: ${COPYDESK_PUBLIC_URL:-}
    COPYDESK_MODEL: ${COPYDESK_MODEL:-builtin}
    OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
  volumes:
    - home:/data/home
    - files:/data/files
    - models:/data/models

services:
  web:
    <<: *copydesk
    command: [serve, --host, 0.0.0.0, --no-browser, --no-work]
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *copydesk
    command: [worker, --host, 0.0.0.0, --port, "8000"]
    deploy: {replicas: 2}

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: copydesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, copydesk]
      interval: 2s
      retries: 30
    volumes: ["postgres:/var/lib/postgresql/data"]

  chroma:
    build: .  # which holds the very version that the clients use
    restart: unless-stopped
    entrypoint: [chroma, run, --host, 0.0.0.0, --path, /data/vectors]
    environment: {ANONYMIZED_TELEMETRY: "False"}
    healthcheck: {disable: true}
    volumes: ["vectors:/data/vectors"]

volumes: {home: {}, files: {}, models: {}, postgres: {}, vectors: {}}
