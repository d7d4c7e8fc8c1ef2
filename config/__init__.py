"""Holds the settings, the URLs and the ASGI application."""
