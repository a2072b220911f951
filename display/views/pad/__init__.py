"""How the score pad is drawn, in the style of whichever game it serves."""
