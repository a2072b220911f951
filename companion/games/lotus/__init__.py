"""Lotus (Renegade Game Studios)."""
