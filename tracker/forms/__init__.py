"""Reads what players type into fields, and the spreadsheets that they upload."""
