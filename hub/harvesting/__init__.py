"""From the crawler, through the readers, to the writer."""
