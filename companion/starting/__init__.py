"""Before a game begins: which title, by which rules, and who sits where."""
