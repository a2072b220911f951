"""Board tracking: the stacks and artists of the main board, and the rules for each take."""
