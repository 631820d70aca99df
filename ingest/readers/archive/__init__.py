"""Zip and tar files, whose members are read as the files of a folder are."""
