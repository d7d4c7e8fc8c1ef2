"""The actions and panels of a rule set's game. Every module here is imported as the server starts."""
