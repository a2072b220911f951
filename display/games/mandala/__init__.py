"""How Mandala Stones is drawn."""
