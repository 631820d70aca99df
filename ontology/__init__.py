"""The vocabularies, their alignment and the SHACL shapes, as Turtle files."""
