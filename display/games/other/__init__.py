"""How any other game is drawn."""
