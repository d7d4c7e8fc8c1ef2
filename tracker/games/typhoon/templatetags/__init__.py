"""These tags serve the templates that are given only a view."""
