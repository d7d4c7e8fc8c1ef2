"""A board, a play, the registry of games, and the one write path."""
