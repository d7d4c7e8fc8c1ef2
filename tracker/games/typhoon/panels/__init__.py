"""These panels draw on several subjects. A panel about one subject stands beside that subject's actions."""
