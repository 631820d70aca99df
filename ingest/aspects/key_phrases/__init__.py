"""A document's key phrases, which depend on nothing but the document."""
