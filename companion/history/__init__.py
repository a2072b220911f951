"""What saved games add up to, and their import and export."""
