"""The actions and panels that every game has."""
