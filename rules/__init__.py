"""Holds the games as plain Python: no Django, no I/O, and dice only from the caller."""
