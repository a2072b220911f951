"""The drivers, fitted to what the display asks of a device."""
