"""Simulated games of Lotus that tune the computer player and measure it."""
