"""Readers: bytes in, typed readings out. Nothing here knows of a store."""
