"""Mandala Stones (Board&Dice)."""
