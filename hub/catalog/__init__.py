"""Readings as triples, and the records that join them."""
