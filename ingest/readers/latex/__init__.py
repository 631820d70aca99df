"""LaTeX, which is rendered as HTML and then read as that is. It opens no other file."""
