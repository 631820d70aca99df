"""The crawler: the only code that fetches sources."""
