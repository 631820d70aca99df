"""What a source declares: RDF syntaxes, feeds, and metadata embedded in HTML."""
