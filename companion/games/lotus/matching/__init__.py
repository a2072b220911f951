"""Match the table, for Lotus: entries that set a flower, the cards and the powers."""
