"""The pages that need no game. Each keeps its whole state in its address."""
