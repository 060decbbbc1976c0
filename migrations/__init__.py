"""Alembic migrations, which the bot applies when it starts."""
