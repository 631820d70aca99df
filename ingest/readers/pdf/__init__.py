"""PDF: its pages as text and rules, and from them the lines of its document and its tables."""
