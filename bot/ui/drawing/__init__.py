"""Messages, forms and controls as plain values."""
