"""Buttons, card readers, backlight and systemd. They know no game."""
