"""Pairs an event's players and ranks them. A player is known here only by a number."""
