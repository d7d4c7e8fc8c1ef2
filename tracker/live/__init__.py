"""Renders panels for a role, and pushes them to its screens."""
