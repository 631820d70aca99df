"""One normaliser for each kind of value, whether it was declared or inferred."""
