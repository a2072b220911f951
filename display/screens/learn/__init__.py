"""Learning a game and its logging, with no box on the table."""
