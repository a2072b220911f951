"""What the two play screens share."""
