"""Running the bot as a service: start-up, health, logs and command registration."""
