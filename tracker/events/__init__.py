"""A game master's console: its tables, its round clock, its results, and the wall that shows them to the room."""
