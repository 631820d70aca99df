"""The hub: stores what the readers found, joins it into records, and answers questions."""
