"""The way out: panels rendered for a role and pushed to its screens."""
