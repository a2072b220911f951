"""The game in play: its one writer, its draft and its clocks."""
