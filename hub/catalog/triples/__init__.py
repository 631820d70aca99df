"""A reading as triples."""
