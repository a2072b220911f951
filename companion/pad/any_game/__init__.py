"""Any other game: the players keep its rules, and the device keeps the score."""
