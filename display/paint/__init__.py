"""Painting scenes as pixels, with pygame."""
