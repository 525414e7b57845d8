# Copy .env.example to .env, set the secret and the two keys, and run: docker compose up --build
name: askwire

services:
  broker:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 40s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    env_file: .env
    environment:
      # These win over .env, whose values describe the host and not the container.
      HOST: 0.0.0.0
      PORT: "8787"
      ASKWIRE_DATA_DIR: /data
      REDIS_URL: redis://redis:6379
      ASKWIRE_DATABASE_URL: postgres://askwire:${POSTGRES_PASSWORD:-askwire}@postgres/askwire
      ASKWIRE_PUBLIC_URL: ${ASKWIRE_PUBLIC_URL:-http://localhost:${PORT:-8787}}
      ASKWIRE_SECRET: ${ASKWIRE_SECRET:?set it in .env, for example to the output of openssl rand -hex 32}
      ASKWIRE_ADMIN_KEY: ${ASKWIRE_ADMIN_KEY:?set it in .env, for example to the output of openssl rand -hex 32}
      ASKWIRE_AGENT_KEY: ${ASKWIRE_AGENT_KEY:?set it in .env, for example to the output of openssl rand -hex 32}
    ports:
      - 127.0.0.1:${PORT:-8787}:8787
    volumes:
      - broker-data:/data
    networks: [default, storage]
    depends_on:
      redis:
        condition: service_healthy
      postgres:
        condition: service_healthy

  # Access to Redis equals admin, so it has no published port and a network of its own.
  redis:
    image: valkey/valkey:8-alpine
    restart: unless-stopped
    command: valkey-server --appendonly yes --appendfsync always --maxmemory-policy noeviction --save ""
    volumes:
      - redis-data:/data
    networks: [storage]
    healthcheck:
      test: ["CMD-SHELL", "valkey-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      retries: 60

  # History and files. Like Redis, only the broker can reach it.
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: askwire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-askwire}
    volumes:
      - postgres-data:/var/lib/postgresql/data
    networks: [storage]
    healthcheck:
      test: ["CMD-SHELL", "pg_isready -h 127.0.0.1 -U askwire"]
      interval: 5s
      timeout: 3s
      retries: 60

  # Catches mail, to try the email channel: docker compose --profile mail up
  # Set SMTP_URL=smtp://mailpit:1025 and EMAIL_FROM in .env, and read it at http://localhost:8025.
  mailpit:
    image: axllent/mailpit:v1.27
    profiles: [mail]
    restart: unless-stopped
    ports:
      - 127.0.0.1:8025:8025

networks:
  storage:
    internal: true

volumes:
  broker-data:
  redis-data:
  postgres-data:
