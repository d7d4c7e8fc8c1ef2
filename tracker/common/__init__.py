"""Registers the actions and panels that every game has."""
