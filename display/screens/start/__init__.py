"""From Home to the first move."""
