"""Reads a pasted chart. It asks where the text is unclear, and accounts for every word. Start at `reading.py`."""
