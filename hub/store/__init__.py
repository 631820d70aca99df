"""The hub's folder: immutable generations, and the one draft from which they are made."""
