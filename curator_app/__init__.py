"""From an article to valid Gene Ontology annotations."""
