"""The map and the pane beside it. A panel of one subject stands beside its actions."""
