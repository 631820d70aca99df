"""A hub in another store: pushing it there, and asking it there."""
