"""OCR: from the picture of a page to its lines of text, each with its place."""
