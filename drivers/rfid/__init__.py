"""Card readers. Only `port` does input or output; the rest is pure."""
