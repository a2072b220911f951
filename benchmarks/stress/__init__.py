"""`make stress`: kills, random input and mangled records. Any fault found stops the run."""
