"""Running queries, ad hoc and saved."""
