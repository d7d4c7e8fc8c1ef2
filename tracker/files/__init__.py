"""The files that messages carry: taking them in, storing them, and deleting them."""
