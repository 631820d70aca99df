"""Tables: cells, headers and orientation."""
