"""`make stress`: kills, random input, damaged stores and mangled records."""
