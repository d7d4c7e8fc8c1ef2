"""The doors: URLs, views, middleware, limits and template tags."""
