"""The hub's folder: immutable generations, and the drafts from which they are made."""
