"""What every game shares: seats, the write path, the log and the push."""
