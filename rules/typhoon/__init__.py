"""Covers Typhoon! (GMT Games), with one module for each chart."""
