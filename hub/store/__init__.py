"""Generations on disk, and the limited workers that read them."""
