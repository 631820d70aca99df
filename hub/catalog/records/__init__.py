"""Records, which are derived from the source graphs alone."""
