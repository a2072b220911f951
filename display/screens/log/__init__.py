"""The log of a game, and amending it."""
