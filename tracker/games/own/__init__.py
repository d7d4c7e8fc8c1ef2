"""Plays any rule set: a game that a player has described in a file."""
