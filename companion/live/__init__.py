"""The game in play: its draft, its clocks and its one writer."""
