"""Keeping corrections on their works while sources move and change."""
