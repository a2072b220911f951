"""The BG Stats app: sending it a play, and importing its backups."""
