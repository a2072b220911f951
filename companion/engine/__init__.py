"""What any game is: its protocol, turns, timeline, log, amendments and move entry."""
