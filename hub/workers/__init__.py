"""Processes with a deadline and a memory cap, for all work on foreign input."""
