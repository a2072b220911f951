"""The Mandala Stones screens."""
