"""What any game is: its interface, turns, timeline, log, amendments and move entry."""
