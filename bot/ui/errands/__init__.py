"""What takes more than one move or one look: the log, exports, erasure, reminders."""
