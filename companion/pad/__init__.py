"""The score pad: cells that players fill in, for any game. It knows none of them."""
