"""Second copies of what is saved, and getting it back from them."""
