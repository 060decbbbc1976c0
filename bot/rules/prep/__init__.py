"""What a GM makes ready beforehand. It is private, off the record, and outlasts undo."""
