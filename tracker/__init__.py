"""What every game shares: seats, the write path, the log and the push."""

__version__ = "1.2.0"
