"""What saved games add up to, and the ways in and out."""
