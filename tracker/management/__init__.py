"""The `staffwork` commands, and what they share."""
