"""Tells players who have no screen open that it is their move, and posts rolls. See docs/alerts.md."""
