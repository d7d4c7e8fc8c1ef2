"""Marmitages: its tracks, actions, panels, charts and pages."""
