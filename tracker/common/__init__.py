"""The actions and panels that every game has."""

from tracker.common import consent, counters, frame, luck, master, reminders, settings, talk, undo

__all__ = ["consent", "counters", "frame", "luck", "master", "reminders", "settings", "talk", "undo"]
