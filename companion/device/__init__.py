"""What belongs to this device rather than to its games: settings, wiring, the date, slow jobs."""
