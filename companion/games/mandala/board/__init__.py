"""Board tracking: the stacks and artists of the main board, and the referee of each take."""
