"""From a page's lines to its links, its entries and the headings over them."""
