"""Entering Mandala Stones: turns, printed numbers, objectives and corrections."""
