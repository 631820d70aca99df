"""What a reference says of the work that it names, and the keys on which the two meet."""
