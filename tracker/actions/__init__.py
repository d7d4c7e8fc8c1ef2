"""The actions and panels that every game has."""

from tracker.actions import counters, frame, reminders, settings, talk, undo

__all__ = ["counters", "frame", "reminders", "settings", "talk", "undo"]
