"""Slides, sheets and word processors' files."""
