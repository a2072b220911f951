"""The screens of board tracking."""
