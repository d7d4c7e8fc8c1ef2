"""The actions and panels that every game has."""

from tracker.actions import counters, frame, luck, master, reminders, settings, talk, undo

__all__ = ["counters", "frame", "luck", "master", "reminders", "settings", "talk", "undo"]
