"""The Gene Ontology as compact tables."""
