"""How Lotus is drawn."""
