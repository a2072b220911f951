"""The screens of the games that have no pure entry yet."""
