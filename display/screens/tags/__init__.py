"""What each tag stands for, and the screens that say so."""
