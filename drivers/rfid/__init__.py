"""Card readers. Only `port` and `search` do input or output; the rest is pure."""
