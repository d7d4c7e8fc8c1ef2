"""Tags for templates that are given only a view."""
