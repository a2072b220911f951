"""The interface: screens as plain data, the painter and the window."""
