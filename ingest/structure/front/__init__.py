"""A document's title, creators, date and addressees."""
