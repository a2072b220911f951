"""Entering Lotus moves: what can be chosen now, and what a tap or a scan does."""
