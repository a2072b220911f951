"""What a game needs to draw a view of its own, and the plain view for one that has none."""
