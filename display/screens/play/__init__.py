"""The game on the table: its play screen, menus, clocks and score sheet."""
