"""After the game: its story, the list of games, the players and the leaderboard."""
