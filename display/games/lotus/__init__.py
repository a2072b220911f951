"""The Lotus screens."""
