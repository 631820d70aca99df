"""HTML: a page's lines, tables and links."""
