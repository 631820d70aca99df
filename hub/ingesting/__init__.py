"""From paths and URLs, through the readers, to the writer."""
