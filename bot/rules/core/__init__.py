"""What every move stands on."""
