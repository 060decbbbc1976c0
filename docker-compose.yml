# COMPOSE_PROFILES, in .env, chooses what `docker compose up -d` runs:
#   sqlite     one bot on SQLite
#   postgres   two shard processes on PostgreSQL
name: kitbash

# Without a profile, Compose would only say that no service is selected.
x-profile: ${COMPOSE_PROFILES:?add the line COMPOSE_PROFILES=sqlite to .env, or =postgres if you run PostgreSQL}

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # it rotates, so the log can't fill the disk

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy

x-shard-settings: &shard-settings
  DATABASE_URL: postgresql://kitbash@postgres/kitbash
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  KITBASH_SHARD_COUNT: "2"

services:
  bot:
    <<: *bot
    profiles: [sqlite]
    volumes: ["sqlite:/data"]

  shard-0:
    <<: *shard
    environment:
      <<: *shard-settings
      KITBASH_SHARD_IDS: "0"

  shard-1:
    <<: *shard
    environment:
      <<: *shard-settings
      KITBASH_SHARD_IDS: "1"

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: kitbash
      # There is no default: without one, PostgreSQL refuses to start and says why.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kitbash]
      interval: 5s
      retries: 12
    logging:
      driver: local

volumes:
  sqlite:
  postgres:
