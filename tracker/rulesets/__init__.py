"""A plug-in that plays, makes and keeps rule sets: games that a player has described in a file."""
