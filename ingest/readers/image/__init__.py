"""Images of pages: PNG, JPEG and TIFF."""
