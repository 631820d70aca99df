"""The aspects of a record: one provider for each basis, joined in `join.py`."""
