"""Covers Marmitages (1914–18 miniatures): the budget, the terrain generator and optional rules 13 to 26."""
