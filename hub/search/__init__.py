"""The text and facet index: derived from the records, and part of each generation."""
