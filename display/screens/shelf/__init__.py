"""Other games: choosing a title, and saying how it is scored."""
