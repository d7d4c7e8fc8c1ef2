"""What is made from the log: replays, reports, exports and imports."""
