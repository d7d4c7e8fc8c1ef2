"""The map and the pane beside it. A panel that shows one subject is in `actions`, with that subject."""
