"""From mentions to whole annotations: genes, terms, evidence sentences and evidence codes."""
