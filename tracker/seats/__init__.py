"""Who sits where: new games, links, looks and consoles."""
