"""The Django app: the core that every game shares, and the games that are built on it."""

__version__ = "1.8.0"
