"""Typhoon! (GMT Games): one module a chart."""
