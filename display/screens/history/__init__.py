"""After the game: score sheets, stories, clocks, the list of games, and players."""
