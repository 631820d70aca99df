"""A page's tables: where they are, the rules that a reader imagines in them, and their cells."""
