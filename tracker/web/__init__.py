"""What every subject's views share: access to seats, middleware, limits and template tags."""
