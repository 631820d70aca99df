"""The readers: a module or a folder for each format, listed in `formats.py`."""
