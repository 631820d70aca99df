"""The names of people and bodies."""

from ingest.values.names.credits import clean_names
from ingest.values.names.inversion import full_name
from ingest.values.names.keys import distinct_names, name_key
from ingest.values.names.lines import Name, classify, is_placeholder, names_in, principals

__all__ = [
    "Name",
    "classify",
    "clean_names",
    "distinct_names",
    "full_name",
    "is_placeholder",
    "name_key",
    "names_in",
    "principals",
]
